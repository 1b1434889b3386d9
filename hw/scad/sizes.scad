// Every size that a builder may need to change, in millimetres. docs/printing.md says where to
// measure. The tower's are guesses, and the bought parts' are typical: measure yours.

// The cardboard tower
tower_width = 75;       // across the wall that bears the clock, along its top edge
tower_wall = 2;         // the thickness of that wall
tower_clear = 140;      // from its top edge down to the top of the dice exit
clock_drop = 45;        // from its top edge down to the middle of the clock

// The servo: an SG90 or MG90S
servo_length = 23;      // the body, without its tabs
servo_width = 12.4;
servo_shaft = 6;        // from the nearer end of the body to the middle of the shaft
servo_screws = 28;      // between the holes in the tabs
servo_back = 21;        // from the bottom of the body to the top of the tabs
servo_front = 13;       // from the top of the tabs to the top of the fitted horn
horn_length = 34;       // the two-armed horn, tip to tip
horn_width = 7.2;       // at its middle
horn_tip = 4.2;         // its width at the tips
horn_thickness = 1.6;

// The gears. [hand] gearing in the settings is wheel_teeth / pinion_teeth.
wheel_teeth = 36;
pinion_teeth = 16;
tooth_module = 1.25;
backlash = 0.2;         // the play between the teeth; more if they bind

dial_diameter = 90;

// The base
base_width = 150;
base_depth = 160;
base_front = 35;        // its height under the nearest keys
base_slope = 10;        // degrees
key_hole = 12.2;
key_across = 30;        // between the keys of a row
key_down = 24;          // between the rows
display_width = 71;     // the display's board
display_height = 44;
window_width = 58;      // the opening over its pixels
window_height = 30;
window_rise = 1.5;      // from the middle of the board up to the middle of the pixels
speaker_diameter = 40;
jack_hole = 8.2;
stick_width = 16;       // the opening for a USB stick, over a panel-mount socket
stick_height = 9;
stick_screws = 29;      // between that socket's two screws

// The camera arm
camera_height = 300;    // of both posts. The lens is about 30 lower.
camera_reach = 100;     // from the post to the lens

// Your printer
fit = 0.2;              // the gap on each side of parts that slide together
screw_bite = 2.7;       // a hole in which an M3 screw cuts its own thread
screw_pass = 3.3;       // a hole that it passes through
