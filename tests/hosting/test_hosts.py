"""The check of a webhook's URL. Nothing here connects anywhere."""

import pytest

from tablelog_service.hosting.hosts import AllowedHosts
from tablelog_service.problems import UrlNotAllowed
from tablelog_service.settings import Settings, SetupError

HOSTS = AllowedHosts(
    " Bot.Example.com, ports.example:8443,tls.example:443 plain.example:80,[2001:db8::1],bücher.example,"
)


@pytest.mark.parametrize(
    "url",
    [
        "https://bot.example.com",
        "http://BOT.example.com:9000/hooks?to=other.example#x",
        "https://ports.example:8443/",
        "https://tls.example/",
        "http://plain.example/",
        "http://[2001:DB8:0::1]:8080/",
        "https://xn--bcher-kva.example/",
    ],
)
def test_a_listed_host_is_allowed(url):
    assert HOSTS.allows(url)
    assert not AllowedHosts("").allows(url)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://example.com/", "does not list example.com"),
        ("https://sub.bot.example.com/", "does not list"),
        ("https://bot.example.com.other.example/", "does not list"),
        ("https://other.example/bot.example.com", "does not list"),
        ("https://other.example#@bot.example.com/", "does not list"),
        ("https://ports.example/", "does not list"),
        ("https://plain.example/", "does not list"),
        ("http://tls.example:444/", "does not list tls.example:444"),
        ("https://bot.example.com@other.example/", "no user or password"),
        ("https://other.example\\@bot.example.com/", "no user or password|not a URL"),
        ("ftp://bot.example.com/", "not a URL"),
        ("https://bot.example.com/\r\nX: y", "not a URL"),
        ("https://bot.example.com/\0", "not a URL"),
        ("https://bot.example.com:99999/", "not a URL"),
        ("https://[bot.example.com/", "not a URL"),
        ("https://", "not a URL"),
    ],
)
def test_any_other_url_is_refused_with_the_cause(url, cause):
    with pytest.raises(UrlNotAllowed, match=cause):
        HOSTS.require(url)


@pytest.mark.parametrize("written", ["https://bot.example.com", "*", "*.example.com", "a.example:port", "2001:db8::1"])
def test_a_setting_that_is_not_a_list_of_hosts_stops_the_server(written):
    with pytest.raises(SetupError, match="--webhook-hosts takes hosts like"):
        Settings(webhook_hosts=written)
