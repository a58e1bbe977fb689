"""gpiozero's own lgpio factory runs here, over a stand-in for the chips that only a Pi's kernel has."""

import sys
from unittest.mock import MagicMock

import pytest

from hardware import pins
from hardware.pins import PinError, header_factory, pi_model


class LgpioError(Exception):
    pass


@pytest.fixture
def chips(tmp_path, monkeypatch):
    labels, lgpio = {}, MagicMock(error=LgpioError)

    def open_chip(number):
        if not labels.get(number):
            raise LgpioError("can not open gpiochip")
        return number

    def plug(given):
        labels.update(given)
        for number in given:
            (tmp_path / f"gpiochip{number}").touch()
        return lgpio

    lgpio.gpiochip_open.side_effect = open_chip
    lgpio.gpio_get_chip_info.side_effect = lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]]
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    yield plug
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 1: None, 4: "pinctrl-rp1"}, 4),
        ({11: "gpio-brcmstb@107d517c00", 12: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(chips, labels, header):
    lgpio = chips(labels)
    factory = header_factory()
    assert factory.chip == header
    factory.close()
    assert lgpio.gpiochip_close.call_count == 1 + sum(1 for n, label in labels.items() if label and n <= header)


def test_the_settings_may_name_the_chip(chips):
    chips({0: "pinctrl-rp1", 7: "another"})
    assert header_factory(7).chip == 7
    with pytest.raises(PinError, match="chip 3"):
        header_factory(3)


def test_no_header(chips):
    chips({0: None, 1: "raspberrypi-exp-gpio"})
    with pytest.raises(PinError, match="label"):
        header_factory()


@pytest.mark.parametrize(("text", "model"), [("Raspberry Pi Zero 2 W\0", "Raspberry Pi Zero 2 W"), ("Other\0", None)])
def test_the_model(tmp_path, monkeypatch, text, model):
    monkeypatch.setattr(pins, "MODEL", tmp_path / "model")
    assert pi_model() is None
    pins.MODEL.write_text(text)
    assert pi_model() == model
