// The camera arm. Its foot slides under the dice tray, whose weight holds it; the boom slides on
// the upper post, and a screw locks it. The post stands at the origin, and the tray lies towards +x.
include <shapes.scad>

post = 12;
sleeve = post + 2 * fit + 6;
foot = 2;
boom = 4;
joint_grip = 25;
joint_wall = 2;

module socket(height) slab(0, height) difference() {
    square(sleeve, center = true);
    square(post + 2 * fit, center = true);
}

// The foot reaches past the lens, so that the arm stands even with no tray on it.
module camera_foot() {
    slab(0, foot) translate([camera_reach / 2 - 5, 0]) rounded([camera_reach + 60, 90], 12);
    socket(28);
    for (angle = [90, 180, 270]) rotate([90, 0, angle]) slab(-1.5, 1.5)
        translate([sleeve / 2 - 1, 0]) polygon([[0, 0], [22, 0], [22, foot], [0, 26]]);
}

// Two posts and a joint, since one would fit no printer.
post_length = (camera_height - foot - joint_wall) / 2;
module camera_post() slab(0, post_length) square(post, center = true);

module camera_joint() {
    socket(2 * joint_grip + joint_wall);
    slab(joint_grip, joint_grip + joint_wall) difference() {
        square(sleeve - 1, center = true);
        square(post - 3, center = true);
    }
}

// Screw holes for a Pi camera and for a tripod thread, and slots to tie any webcam on.
module camera_seat() {
    circle(d = 6.6);
    for (x = [0, -12.5], y = [-10.5, 10.5]) translate([x, y]) circle(d = 2.2, $fn = 12);
    for (x = [-9, 9], y = [-17, 17]) translate([x, y]) square([6, 2.5], center = true);
}

module camera_boom() difference() {
    union() {
        slab(0, boom) difference() {
            union() {
                translate([0, -8]) square([camera_reach, 16]);
                translate([camera_reach, 0]) rounded([38, 44]);
            }
            square(post + 2, center = true);
            translate([camera_reach, 0]) camera_seat();
        }
        socket(20);
        rotate([90, 0, 0]) slab(-1.5, 1.5) polygon([[sleeve / 2 - 1, 0], [camera_reach - 20, 0],
                                                    [camera_reach - 20, boom], [sleeve / 2 - 1, 16]]);
    }
    translate([0, 0, 11]) rotate([0, -90, 0]) cylinder(d = screw_bite, h = sleeve, $fn = 16);
}

module camera_arm() {
    color("slategray") camera_foot();
    for (z = [foot + hair, camera_height - post_length + 3 * hair])
        color("gainsboro") translate([0, 0, z]) camera_post();
    color("slategray") translate([0, 0, foot + post_length - joint_grip + 2 * hair]) camera_joint();
    color("orange") translate([0, 0, camera_height - 20]) camera_boom();
}
