import numpy as np
import pytest

from referee.board import Board, Slot
from referee.tiles import TILE, Action
from simulator.scene import Scene
from tests.vision.seeing import SIZE, scene
from vision.glyphs import (
    GLYPH,
    answers_for,
    boxes_from,
    cut_glyph,
    find_boxes,
    icon_scores,
    numeral_scores,
    whitened,
    window,
)
from vision.grid import CROP, Grid, centres
from vision.icon_key import IconKey
from vision.network import FOLDER
from vision.slot_reader import SlotReader
from vision.slots import see

BOARD = Board.parse("Y1M R0/Y2P Y5S/Y4S Y3/B5M G2S/G1S Y5/G3P G4M/B0 G4")


def crops_of(table, board=BOARD):
    slots, tiles = zip(*board.placed(), strict=True)
    return tiles, Grid(table.corners).crops(table.photo(board), centres(slots))


def test_all_networks_fit_in_three_megabytes():
    assert 0 < sum(path.stat().st_size for path in FOLDER.glob("*.onnx")) <= 3_000_000


@pytest.mark.parametrize("seed", range(4))
def test_the_glyph_reader_alone_names_numerals_and_icons(seed):
    tiles, crops = crops_of(scene(seed))
    assert [numeral_scores(crop).argmax() for crop in crops] == [tile.number for tile in tiles]
    assert [list(Action)[icon_scores(crop)[0].argmax()] for crop in crops] == [tile.action for tile in tiles]


def test_a_smaller_numeral_gets_a_smaller_box():
    heights = []
    for scale in (1, 0.6):
        table = Scene.random(1, SIZE)
        table.stand.artwork.numeral_height *= scale
        heights.append(np.median(find_boxes(crops_of(table)[1])[:, 0, 3]))
    # The network leans to the usual size, so the box shrinks less than the numeral.
    assert heights[1] < 0.85 * heights[0]


def test_the_trainer_and_the_reader_mean_the_same_by_a_box():
    boxes = np.array([[(50, 58, 20, 44), (26, 20, 14, 22), (85, 90, 25, 12)]], float)
    assert boxes_from(answers_for(boxes)) == pytest.approx(boxes, abs=1e-3)


def test_the_second_corner_is_cut_out_turned_round():
    crop = np.random.default_rng(0).integers(0, 256, (CROP, CROP, 3), np.uint8)
    boxes = np.array([(0, 0, 1, 1), (30.5, 24.5, 25, 25), (CROP - 31.5, CROP - 25.5, 25, 25)])
    turned = np.ascontiguousarray(crop[::-1, ::-1])
    assert (cut_glyph(crop, window(boxes, 2)) == cut_glyph(turned, window(boxes, 1))).all()


def test_a_faint_difference_of_hue_is_brought_out_and_a_plain_patch_stays_plain():
    patches = np.full((2, GLYPH, GLYPH, 3), (90, 160, 170), np.uint8)
    patches[0, :, GLYPH // 2 :] += np.array((12, 0, 0), np.uint8)
    faint, plain = whitened(patches)
    assert np.ptp(faint[..., 0]) > 60
    assert (plain == 128).all()


def test_icons_of_one_kind_have_like_shapes_whatever_their_ink():
    tiles, crops = crops_of(scene(0))
    shapes = {tile: icon_scores(crop)[1] for tile, crop in zip(tiles, crops, strict=True) if tile.action}
    units = {tile: shape / np.linalg.norm(shape) for tile, shape in shapes.items()}
    for tile, unit in units.items():
        others = [other for other in units if other.colour != tile.colour]
        assert max(others, key=lambda other, unit=unit: units[other] @ unit).action is tile.action


def test_the_key_knows_only_tiles_whose_icon_it_has_kept():
    tiles, crops = crops_of(scene(0))
    sights, key = see(crops), IconKey()
    rows = [tiles.index(TILE[name]) for name in ("Y1M", "Y2P", "R0")]
    key.note(sights[rows[:1] + rows[2:]])
    assert [key.knows(sights[[row]]) for row in rows] == [True, False, False]


def test_a_known_action_tile_is_named_again_without_a_close_look():
    table, reader, slot = scene(0), SlotReader(None), Slot(1, 1)
    picture, looks = table.photo(BOARD), []
    for _ in range(2):
        sight, offset = reader.sight(picture, Grid(table.corners), slot, centres([slot])[0], lambda _: None)
        looks.append((bool(sight.icon_features.size), reader.odds(sight, offset)[TILE["Y1M"]] > 0.99))
    assert looks == [(True, True), (False, True)]
