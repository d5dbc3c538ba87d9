"""The least that a gpiozero and luma program can do: on a press, sync one line to disk and draw five."""

import os
import signal
import sys

from gpiozero import Button
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306
from PIL import ImageFont


class Bare:
    def __init__(self, path, pin, factory=None):
        self.log = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.panel, self.count = ssd1306(i2c()), 0
        self.font = ImageFont.load_default_imagefont()  # Pillow's bitmap font, the quicker of its two
        self.button = Button(pin, bounce_time=0.02, pin_factory=factory)
        self.button.when_pressed = self.press
        self.draw()

    def press(self):
        self.count += 1
        os.write(self.log, b"%d\n" % self.count)
        os.fsync(self.log)
        self.draw()

    def draw(self):
        with canvas(self.panel) as pen:
            for row in range(5):
                pen.text((0, row * 12), f"Step {self.count}, line {row} of 5", font=self.font, fill="white")


if __name__ == "__main__":
    bare = Bare(sys.argv[1], 6)
    signal.pause()
