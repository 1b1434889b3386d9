import re
import struct
import subprocess
from collections import Counter

import pytest

from firmware.settings import HandSettings
from tools.hw.solids import SCAD, STL, ScadError, part_names, render, sizes

BED = 210


@pytest.fixture
def openscad(need):
    return need("openscad")


@pytest.fixture
def overlap(openscad, tmp_path):
    """Whether two shapes, in OpenSCAD's words, share any space."""

    def check(one, other, kind="stl"):
        source = tmp_path / "overlap.scad"
        source.write_text(
            "".join(f"include <{SCAD / name}.scad>\n" for name in ("clock", "base", "camera"))
            + f"intersection() {{ union() {{ {one} }} union() {{ {other} }} }}"
        )
        command = [openscad, "-o", tmp_path / f"overlap.{kind}", source]
        done = subprocess.run(command, capture_output=True, text=True)
        assert not re.search("WARNING|ERROR", done.stderr)
        assert done.returncode == 0 or re.search("is empty|is not a 2D object", done.stderr)
        return done.returncode == 0

    return check


def triangles(file):
    faces = struct.iter_unpack("<12x9f2x", file.read_bytes()[84:])
    return [(face[:3], face[3:6], face[6:]) for face in faces]


def measures(mesh):
    """The volume and its moments. They do not depend on how OpenSCAD cuts faces into triangles."""
    sums = [0, 0, 0, 0]
    for a, b, c in mesh:
        volume = sum(a[n] * (b[n - 2] * c[n - 1] - b[n - 1] * c[n - 2]) for n in range(3)) / 6
        middle = [sum(axis) / 4 for axis in zip(a, b, c, strict=True)]
        sums = [total + volume * arm for total, arm in zip(sums, (1, *middle), strict=True)]
    return sums


def count_pieces(edges):
    pieces = {corner: {corner} for corner, _ in edges}
    for a, b in edges:
        if pieces[a] is not pieces[b]:
            small, large = sorted((pieces[a], pieces[b]), key=len)
            large |= small
            pieces.update(dict.fromkeys(small, large))
    return len({id(piece) for piece in pieces.values()})


@pytest.mark.parametrize("part", part_names())
def test_a_part_is_shipped_and_is_one_closed_solid_that_lies_on_the_bed(openscad, tmp_path, part):
    render(part, tmp_path / "part.stl")
    mesh = triangles(tmp_path / "part.stl")
    edges = Counter((corners[n - 1], corners[n]) for corners in mesh for n in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    assert count_pieces(edges) == 1
    xs, ys, zs = zip(*(corner for corner, _ in edges), strict=True)
    assert min(zs) == pytest.approx(0, abs=0.001)
    assert all(max(axis) - min(axis) <= BED for axis in (xs, ys, zs))
    shipped = measures(triangles(STL / f"{part}.stl"))
    current = pytest.approx(measures(mesh), rel=1e-5, abs=0.5)
    assert shipped == current, "run python -m tools.hw --stl hw/stl"


def test_no_other_part_is_shipped():
    assert sorted(file.stem for file in STL.iterdir()) == sorted(part_names())


def gears(hours, slip=0):
    """The pair at each hour, side by side, with the pinion slipped by some degrees."""
    each = f"for (hour = {hours}) translate([100 * hour, 0])"
    return (
        f"{each} turned(hour + {slip}) gear(pinion_teeth);",
        f"{each} wheel_at(hour) gear(wheel_teeth);",
    )


def test_the_gears_never_jam(overlap):
    assert not overlap(*gears("[0 : 1 : 360 / pinion_teeth]"), "svg")


@pytest.mark.parametrize("slip", [-1, 1])
@pytest.mark.parametrize("hour", [0, 6, 11, 17])
def test_the_gears_drive_each_other_within_a_degree(overlap, hour, slip):
    assert overlap(*gears([hour], slip), "svg")


def test_the_gears_and_the_default_settings_agree():
    assert sizes()["wheel_teeth"] / sizes()["pinion_teeth"] == HandSettings().gearing


def swept(radius, low, high):
    return f"slab({low}, {high}) circle({radius} + hair);"


WHEEL = "translate(servo_axis) " + swept("tip_radius(wheel_teeth)", "gear_bottom", "gear_top")
CLEARANCES = {
    "the wheel turns": (WHEEL, "mount(); dial(); servo();"),
    "the pinion and the hand turn": ("pinion(); turned(180) hand();", "mount(); dial();"),
    "the hand goes on the shaft": ("turned(60) hand();", "pinion();"),
    "the servo fits": ("servo();", "mount(); clips(); tower();"),
    "the dice fall freely": (
        "tower_top() offset(-tower_wall - 2 * fit - clip_finger - 0.1) square(tower_width);",
        "clips(); servo();",
    ),
    "the Pi fits the case": ("contents();", "case();"),
    "a stick goes in": ("at_stick() slab(-1, 40) square([15, 8], true);", "case();"),
    "the panel's parts fit": ("panel_contents();", "case(); contents();"),
}


@pytest.mark.parametrize("what", CLEARANCES)
def test_clearance(overlap, what):
    assert not overlap(*CLEARANCES[what])


def test_the_clips_pinch_the_wall(overlap):
    assert overlap("clips();", "tower();")


@pytest.mark.parametrize(
    ("size", "complaint"),
    [
        ({"tower_clear": 90}, "cover the dice exit"),
        ({"tower_width": 30}, "tower_width of 45"),
        ({"horn_length": 44}, "horn is too long"),
        ({"display_width": 100}, "reaches the speaker"),
    ],
)
def test_a_size_that_cannot_work_is_refused(openscad, tmp_path, size, complaint):
    with pytest.raises(ScadError, match=complaint):
        render("hub", tmp_path / "hub.stl", **size)


def test_the_clip_follows_the_tower(openscad, tmp_path):
    def extent(**size):
        render("clip", tmp_path / "clip.stl", **size)
        corners = [corner for face in triangles(tmp_path / "clip.stl") for corner in face]
        return [max(axis) for axis in zip(*corners, strict=True)]

    x, y, z = extent(tower_wall=2, clock_drop=45)
    assert extent(tower_wall=3.5, clock_drop=60) == pytest.approx([x + 1.5, y + 15, z])
