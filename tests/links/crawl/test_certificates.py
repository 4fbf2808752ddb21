import subprocess

from support.articles import TEA
from support.site import Site, self_signed


def test_links_trusts_the_authorities_in_ssl_cert_file(follow, tmp_path):
    tls, trust = self_signed(tmp_path)
    with Site(tls) as site:
        site.pages["/"] = TEA
        refused = follow(site.url, env={"SSL_CERT_FILE": ""})
        assert refused["status"] == "broken" and "peer certificate" in refused["reason"]
        assert follow(site.url, env=trust)["status"] == "ok"
        (tmp_path / "key.pem").unlink()
        subprocess.run(["openssl", "rehash", tmp_path], check=True, capture_output=True)
        in_folder = {"SSL_CERT_FILE": "", "SSL_CERT_DIR": str(tmp_path)}
        assert follow(site.url, env=in_folder)["status"] == "ok"
