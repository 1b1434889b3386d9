"""The picture of the page that heads the README: python -m tools.page_picture"""

import io
import shutil
import subprocess
import sys
import tempfile
import time
from random import Random

from PIL import Image

from tools.browser import Page, chromium
from tools.pictures import FOLDER

SIM = ["sim", "--web", "--no-browser", "--port=0", "--seed=1", "--new=spooky players=3"]
ABOVE_THE_FOOT = (0, 0, 1280, 758)


def screenshot(url: str) -> bytes:
    """In the middle of a game, with a photo to report."""
    program, driver_program = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver_program):
        sys.exit("The page's picture needs the packages chromium and chromium-driver.")
    with chromium(program, driver_program) as driver:
        page, luck = Page(driver, url), Random(1)
        while len(page.all(".caught .icon")) < 4 or not page.all(".photo.waits"):
            if not page.play(luck):
                break
        time.sleep(2)  # for the show to end
        return bytes(driver.get_screenshot_as_png())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "firmware", *SIM, "--state-dir", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as tower:
            try:
                assert tower.stdout
                picture = Image.open(io.BytesIO(screenshot(tower.stdout.readline().strip())))
            finally:
                tower.terminate()
    picture.crop(ABOVE_THE_FOOT).convert("RGB").save(FOLDER / "page.png", optimize=True)


if __name__ == "__main__":
    main()
