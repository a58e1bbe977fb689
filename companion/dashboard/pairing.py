"""Where the paired phones are kept."""

from pathlib import Path

from companion.errors import CompanionError
from companion.files import write_file
from web.pairing import Pairing, PairingError


def pairing_in(data_folder: Path) -> Pairing:
    try:
        return Pairing(data_folder / "pairing" / "phones.json", write_file)
    except PairingError as error:
        raise CompanionError(str(error)) from error
