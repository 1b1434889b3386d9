// The base: a low desk that stands beside the tower, with the Pi in its case, and the display,
// keys and speaker in its panel. The origin is under the middle; the players sit towards -y.
include <shapes.scad>

wall = 2.4;
base_back = base_front + base_depth * tan(base_slope);
panel_size = [base_width, base_depth / cos(base_slope)];
panel_screws = [for (x = [-1, 1], y = [-1, 1]) [x * (panel_size.x / 2 - 7), y * (panel_size.y / 2 - 7)]];

column = -base_width / 2 + 56;  // the middle of the display and of the keys' labels
keys = [for (x = [-1 : 1], y = [0 : 2]) [column + 6 + x * key_across, -panel_size.y / 2 + 20 + y * key_down]];
display = [column, panel_size.y / 2 - 24 - display_height / 2];
speaker = [base_width / 2 - 9 - speaker_diameter / 2, 8];

// The Pi lies at the back, under the display, with its header to the rear and its USB to the right.
pi_size = [85, 56];
pi_corner = [base_width / 2 - wall - 3, base_depth / 2 - 18] - pi_size;
pi_holes = [for (x = [3.5, 61.5], y = [3.5, 52.5]) pi_corner + [x, y]];
pi_floor = wall + 6;
// A Zero's posts are lower, and stay clear of a larger Pi's underside.
zero_holes = [for (x = [-6.5, 51.5], y = [15.5, 38.5]) pi_corner + [x, y]];

// A socket for a USB stick lies behind the right wall, since a Zero's own is out of reach.
module at_stick() translate([base_width / 2 - wall, pi_corner.y - 42, 14]) rotate([90, 0, 90]) children();

assert(keys[2].y + key_down / 2 <= display.y - display_height / 2, "The keys reach the display. Raise base_depth.");
assert(keys[8].x + key_across / 2 <= base_width / 2 && keys[0].x - key_across / 2 - 6 >= -base_width / 2,
       "The keys are wider than the panel. Lessen key_across.");
assert(display.x + display_width / 2 + 2 <= speaker.x - speaker_diameter / 2 - 2,
       "The display reaches the speaker. Raise base_width.");

// From the panel's own frame, in which its underside is z = 0.
module on_slope() translate([0, 0, base_front + base_depth / 2 * tan(base_slope)]) rotate([base_slope, 0, 0]) children();

module pi_post() difference() { circle(d = 6, $fn = 16); circle(d = 2.2, $fn = 12); }

module case() difference() {
    outline = [base_width, base_depth];
    union() {
        slab(0, wall) rounded(outline);
        slab(wall - hair, base_back + 1) difference() {
            rounded(outline);
            offset(-wall) difference() {
                rounded(outline);
                for (screw = panel_screws) translate([screw.x + 2 * sign(screw.x), screw.y]) square([12, 16], true);
            }
        }
        slab(wall - hair, pi_floor) at(pi_holes) pi_post();
        slab(wall - hair, wall + 3.5) at(zero_holes) pi_post();
    }
    on_slope() slab(0, base_back) square(panel_size + [2, base_back], center = true);
    on_slope() slab(-10, hair) at(panel_screws) circle(d = screw_bite, $fn = 16);
    // The Pi's sockets, or a Zero's USB lead. It lets the air in too.
    translate([base_width / 2 - 2 * wall, pi_corner.y, pi_floor]) cube([3 * wall, pi_size.y, 19]);
    at_stick() slab(-hair, wall + hair) {
        square([stick_width, stick_height], center = true);
        for (side = [-1, 1]) translate([side * stick_screws / 2, 0]) circle(d = screw_pass, $fn = 16);
    }
    // At the back: the power jack, a slot for the servo's lead and a camera ribbon, and vents.
    translate([0, base_depth / 2 + hair]) rotate([90, 0, 0]) slab(0, wall + 2 * hair) {
        translate([-base_width / 2 + 26, 16]) circle(d = jack_hole);
        translate([-base_width / 2 + 50, 16]) square([20, 7], center = true);
        for (x = [0 : 8 : base_width / 2 - 20]) translate([x, 14]) square([3, 24]);
    }
}

module fence(height) slab(-height, hair) difference() { offset(delta = fit + 1.2) children(); offset(delta = fit) children(); }

module panel() difference() {
    union() {
        slab(0, wall) difference() {
            rounded(panel_size);
            at(keys) circle(d = key_hole);
            translate(display + [0, window_rise]) square([window_width, window_height], center = true);
            translate(speaker) intersection() {
                circle(d = speaker_diameter - 6);
                for (y = [-3 : 3]) translate([0, y * (speaker_diameter - 6) / 7.5]) square([speaker_diameter, 2], true);
            }
        }
        fence(2) translate(display) square([display_width, display_height], center = true);
        fence(3) translate(speaker) circle(d = speaker_diameter);
    }
    at(panel_screws) upside_down(wall) countersunk(wall);
}

// Stand-ins for what goes inside, with room for plugs and wires.
module contents() {
    translate([each pi_corner, pi_floor + hair]) cube([each pi_size, 18]);
    translate([each pi_corner + [7, 50], pi_floor + hair]) cube([51, 5, 32]);
    translate([each pi_corner + [5, -35], pi_floor + hair]) cube([12, 35, 7]);
    at_stick() slab(-35, -hair) square([stick_screws + 9, 13], center = true);
}

module panel_contents() on_slope() {
    slab(-26, -hair) at(keys) circle(d = 17);
    slab(-8, -hair) translate(display) square([display_width, display_height], center = true);
    slab(-18, -hair) translate(speaker) circle(d = speaker_diameter);
}

module base() {
    color("slategray") case();
    color("gainsboro") on_slope() panel();
    color("green") contents();
}
