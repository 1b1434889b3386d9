// Any one part, lying as it is printed, or a view of them all. For example:
//   openscad -D 'part="wheel"' -o wheel.stl hw/scad/parts.scad
include <clock.scad>
include <base.scad>
include <camera.scad>

part = "all";  // [all, mount, clip, wheel, pinion, dial, hand, hub, case, panel, camera_foot, camera_post, camera_joint, camera_boom]

if (part == "mount") mount();
else if (part == "clip") translate([0, 0, clip_width / 2]) clip();
else if (part == "wheel") upside_down(gear_top) wheel();
else if (part == "pinion") translate([0, 0, -gear_bottom]) pinion();
else if (part == "dial") translate([0, 0, -dial_back]) dial();
else if (part == "hand") upside_down(hub_front) hand();
else if (part == "hub") upside_down(hub_front) hub();
else if (part == "case") case();
else if (part == "panel") upside_down(wall) panel();
else if (part == "camera_foot") camera_foot();
else if (part == "camera_post") translate([0, 0, post / 2]) rotate([0, 90, 0]) camera_post();
else if (part == "camera_joint") camera_joint();
else if (part == "camera_boom") camera_boom();
else if (part == "all") {
    translate([0, 60, tower_clear - clock_drop + 50]) rotate([90, 0, 0]) { color("tan") tower(); clock(); }
    translate([190, 0]) base();
    translate([-110, -40]) camera_arm();
}
else assert(false, str("There is no part called ", part));
