"""The parts of a replay, and a short campaign to replay."""


def play_briefly(campaign):
    """A hero at version 2, a deal at 3, a line undone at 4 and 5, a whisper at 6 and a roll at 7."""
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    ada.post(ada.actions("create-character")[0]["command"])
    keeper.send("start-session", title="Low water")
    ada.send("narrate", text="A false start.")
    ada.send("undo")
    keeper.send("say", text="For Bram alone.", to=[campaign["Bram"].id])
    ada.send("roll-dice", dice="12d6")
    return campaign


def chronicle(person):
    return person.page.get_by_role("group", name="Chronicle")


def current_line(person):
    return person.page.locator("[aria-current=step]")


def slide(person, version):
    person.field("Version").fill(str(version))
    person.sees_version(version)
