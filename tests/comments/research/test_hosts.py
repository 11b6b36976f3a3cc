import pytest

from qflow.comments.config import GitHubHost
from qflow.comments.research.hosts import Host


@pytest.mark.parametrize(
    ("url", "api_url"),
    [
        ("https://github.com/", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://git.example.test", "https://git.example.test/api/v3"),
    ],
)
def test_each_kind_of_host_has_its_api_address(url, api_url):
    assert Host(GitHubHost(url)).api_url == api_url
