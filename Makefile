PYTHON ?= python3
BIN := .venv/bin

.PHONY: play web test lint long-test bench card virtual-tower virtual-pi translations pictures

play: .venv/play  ## open the simulator
	$(BIN)/towerkeeper sim $(FLAGS)

web: .venv/play  ## open it in a browser
	$(BIN)/towerkeeper sim --web $(FLAGS)

test: .venv/test
	$(BIN)/pytest $(FLAGS)

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

long-test: .venv/test  ## 1,000 kills and 100,000 random inputs
	TOWERKEEPER_KILLS=1000 $(BIN)/pytest tests/firmware/store/test_killed.py
	$(BIN)/python -m tools.bench.soak

bench: .venv/test
	$(BIN)/python -m tools.bench.speed
	$(BIN)/python -m tools.bench.first_sound
	$(BIN)/python -m tools.bench.pace
	$(BIN)/python -m tools.bench.arkham
	$(BIN)/python -m tools.bench.light_way

card:  ## the card image, from BASE=FILE, an image of Raspberry Pi OS Lite
	tools/card/build.sh "$(BASE)" $(FLAGS)

virtual-tower: .venv/test  ## install and play on a real kernel, in QEMU
	$(BIN)/python -m tools.virtual_tower $(FLAGS)

virtual-pi: .venv/test  ## build the card image on a stand-in base, and boot it in QEMU
	$(BIN)/python -m tools.virtual_pi $(FLAGS)

translations: .venv/test
	$(BIN)/python -m tools.translations

pictures: .venv/test  ## the screens and the page in docs/, and the drawings in hw/
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.page_picture
	$(BIN)/python -m tools.hw

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Towerkeeper needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/play: EXTRAS :=
.venv/test: EXTRAS := [test]
.venv/lint: EXTRAS := [test,lint]
.venv/play .venv/test .venv/lint: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.$(EXTRAS)'
	touch $@
