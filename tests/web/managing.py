"""What the tests of the lobby, the owner's page and joining share."""


def agree(person, button, word=None):
    dialog = person.page.get_by_role("dialog")
    if word:
        dialog.get_by_label("to confirm").fill(word)
    dialog.get_by_role("button", name=button, exact=True).click()


def seat_card(person, name, changing=False):
    card = person.page.get_by_role("article", name=name, exact=True)
    if changing:
        card.get_by_text("Change this seat").click()
    return card


def seat_names(campaign):
    return [seat["name"] for seat in campaign.owner.table()["seats"] if not seat["removed"]]


def lose_reply(person, pattern, act, upload=None):
    """The request lands, but the page is reloaded before it hears so. Gives the reply that it missed."""
    page, held = person.page, []
    page.route(pattern, lambda route: held.append(route))
    act()
    while not held:
        page.wait_for_timeout(20)
    address, request = page.url, held[0].request
    url, sent = request.url, {"data": upload or request.post_data, "headers": request.headers}
    page.goto("about:blank")
    page.unroute(pattern)
    reply = page.request.post(url, **sent)
    assert reply.status == 201, reply.text()
    page.goto(address)
    return reply.json()
