"""A network and its bank read together, so that every fault in either or between them shows at once."""

from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.bank_yaml import BankFile, read_bank
from cat_cli.files.network_yaml import NetworkFile, read_network
from cat_cli.files.text import decode, read_bytes
from cat_cli.files.yaml_reader import Reader, shown
from cat_cli.model.limits import MAX_YAML_MEGABYTES
from cat_cli.model.phrases import counted


def open_network(path: Path) -> NetworkFile:
    reader = Reader(str(path))
    text = _text(path, reader)
    return NetworkFile(reader) if text is None else read_network(text, reader)


def open_bank(path: Path) -> BankFile:
    reader = Reader(str(path))
    text = _text(path, reader)
    return BankFile(reader) if text is None else read_bank(text, reader, path.parent)


def _text(path: Path, reader: Reader) -> str | None:
    try:
        return decode(read_bytes(path, MAX_YAML_MEGABYTES), reader.name)
    except InputError as error:
        reader.refusal(None, error)
        return None


def compare(network_file: NetworkFile, bank_file: BankFile) -> None:
    """Note each disagreement as a fault of the file that has a line for it."""
    network, bank = network_file.network, bank_file.bank
    if network is None or bank is None:
        return
    in_network, in_bank = network_file.reader, bank_file.reader
    trial = set(network.settings.trial)
    strays = [
        item.id for item in bank.items if item.id not in network.question_index and item.id not in trial
    ]
    for question_id in (*network.ids, *network.settings.trial):
        if question_id not in bank.by_id:
            line = network_file.question_lines.get(question_id) or network_file.exam_lines["trial"]
            mend = f"{in_network.guess(question_id, strays)}Add it to the bank, or remove it here"
            in_network.fault(line, f"question {shown(question_id)} is not in the bank {in_bank.name}", mend)
    for question_id in strays:
        problem = f"question {shown(question_id)} is not in the network {in_network.name}"
        mend = (
            "Add it to the network's questions, list it under exam: trial to leave it unscored, or remove it"
        )
        in_bank.fault(bank_file.question_lines[question_id], problem, mend)
    for question in network.questions:
        if (item := bank.by_id.get(question.id)) is None:
            continue
        what = f"question {shown(item.id)}"
        there = f"in {in_network.name}, line {network_file.question_lines[item.id]}"
        if item.points and question.points and item.points != question.points:
            problem = f"{what} is worth {counted(item.points, 'point')} here, but {question.points} {there}"
            mend = "Make them equal; the network's points govern"
            in_bank.fault(bank_file.key_lines[item.id, "points"], problem, mend)
        if item.topic and question.topic and item.topic != question.topic:
            problem = f"{what} has the topic {shown(item.topic)} here, but {shown(question.topic)} {there}"
            in_bank.fault(bank_file.key_lines[item.id, "topic"], problem, "Make them the same")
