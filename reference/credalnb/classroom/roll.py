"""Gather the files by student, match them with the platform's list, and note what is amiss."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from credalnb.classroom.class_list import ClassList, Entry
from credalnb.classroom.senders import Sender, senders, typed_id
from credalnb.classroom.submissions import Submission
from credalnb.course.drills import plain_id
from credalnb.wording import listed, quoted

NO_SENDER = "nothing says whose it is; put it in a folder named by the student's id"


@dataclass(eq=False)
class Member:
    """One student of the class. `page` starts the name of their page of feedback."""

    name: str
    entry: Entry | None = None
    page: str = ""
    files: list[Submission] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        """The ids that their files carry."""
        return typed_ids(self.files)


@dataclass
class Roll:
    """The students, and each file that is nobody's with the reason."""

    members: list[Member]
    unmatched: list[tuple[str, str]]


def typed_ids(files: Sequence[Submission]) -> list[str]:
    """Each id in some files, once."""
    return sorted({plain_id(typed_id(file)) for file in files} - {""})


def take_roll(files: Sequence[Submission], class_list: ClassList | None) -> Roll:
    """With a list, the students are those on it and in its order. Without, they are the senders."""
    sent: dict[Sender, list[Submission]] = defaultdict(list)
    unmatched = []
    listed_ids = class_list.by_id if class_list else {}
    for file, sender in zip(files, senders(files, listed_ids), strict=True):
        if sender:
            sent[sender].append(file)
        else:
            unmatched.append((file.file, NO_SENDER))
    if class_list:
        roll = match(sent, class_list)
    else:
        roll = Roll([Member(s.name, None, s.page, own) for s, own in sent.items()], [])
    tell_apart(roll.members)
    note_ids(roll.members, listed_ids)
    for member in roll.members:
        note_doubles(member)
    return Roll(roll.members, unmatched + roll.unmatched)


def match(sent: dict[Sender, list[Submission]], class_list: ClassList) -> Roll:
    """Give each sender's files to one student on the list, or to nobody."""
    members = {entry: Member(entry.name or entry.number, entry) for entry in class_list.entries}
    users = Counter(used for own in sent.values() for used in typed_ids(own))
    unmatched = []
    for sender, own in sent.items():
        ids, reason = typed_ids(own), f"no one student on the list is {quoted(sender.name)}"
        if sender.platform:
            is_same = sender.platform == class_list.platform
            entry = class_list.by_number.get(sender.key) if is_same else None
        elif sender.key in class_list.by_id or not ids:
            entry = class_list.by_id.get(sender.key)
        elif users[ids[0]] > 1:
            entry, reason = None, f"{reason}, and another student also used the id {quoted(ids[0])}"
        else:
            entry = class_list.by_id.get(ids[0])
            if entry and (others := [file for file in own if not typed_id(file)]):
                members[entry].notes.append(
                    f"their id is the only one in the folder {quoted(sender.name)}, "
                    f"so they also got {file_names(others)}"
                )
        if entry:
            members[entry].files += own
            members[entry].page = members[entry].page or sender.page
        else:
            unmatched += [(file.file, reason) for file in own]
    return Roll(list(members.values()), unmatched)


def tell_apart(members: Sequence[Member]) -> None:
    """Number those who share a name, or a page's name even on a disk that ignores case."""
    names: Counter[str] = Counter()
    pages: Counter[str] = Counter()
    for member in members:
        name, page = member.name, member.page.casefold()
        names[name] += 1
        pages[page] += 1
        if names[name] > 1:
            member.name = f"{name} ({names[name]})"
        if pages[page] > 1:
            member.page += f"_{pages[page]}"


def note_ids(members: Sequence[Member], listed_ids: dict[str, Entry]) -> None:
    """An id decides the numbers, so two students who share one had the same homework."""
    users: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        for used in member.ids:
            users[used].append(member)
    for member in members:
        if len(member.ids) > 1:
            member.notes.append(f"used more than one id: {listed(member.ids)}")
        for used in member.ids:
            if others := [other.name for other in users[used] if other is not member]:
                member.notes.append(f"used the same id, {quoted(used)}, as {listed(others)}")
            if (owner := listed_ids.get(used)) and owner != member.entry:
                member.notes.append(f"used the id that the list gives to {quoted(owner.name)}")


def note_doubles(member: Member) -> None:
    """Two files in one folder, or with one id, may still be from two students."""
    exports = [file for file in member.files if typed_id(file)]
    holders = Counter(name for file in member.files for name in file.exercises if not file.export)
    notebooks = [
        f for f in member.files if not f.export and any(holders[n] > 1 for n in f.exercises)
    ]
    if len(exports) > len(member.ids):
        member.notes.append(f"{file_names(exports)} have the same id, and count as one student's")
    if notebooks:
        member.notes.append(f"{file_names(notebooks)} overlap, and count as one student's")


def file_names(files: Sequence[Submission]) -> str:
    """The files without their folders, for a note."""
    return listed(file.file.rpartition("/")[2] for file in files)
