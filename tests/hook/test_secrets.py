from base64 import b64encode
from hashlib import shake_128
from pathlib import Path

import pytest

from veilkit.hook.secrets import ciphertext_spans

PASSWORD = "Otter7Fjord!q"


def noise(size):
    return b64encode(shake_128(b"made up").digest(size)).decode()


def encoded(text):
    return b64encode(text.encode()).decode()


def secret(section, key, value, kind="Secret"):
    return f"apiVersion: v1\n{section}:\n  {key}: {value}\nkind: {kind}\nmetadata:\n  name: Shop2Frontend\n"


SOPS = f"ENC[AES256_GCM,data:{noise(14)},iv:{noise(32)},tag:{noise(16)},type:str]"
HEX = shake_128(b"made up").hexdigest(40)
PASSING = {
    "sops.yaml": f"db:\n  password: {SOPS}\n  api_key: {SOPS}\n",
    "sops.env": f"DB_PASSWORD={SOPS}\n",
    "sops.json": f'{{"password": "{SOPS}", "email": "{SOPS}"}}',
    "app.properties": f"spring.datasource.password=ENC({noise(24)})\n",
    "spring.yml": f"password: '{{cipher}}{HEX}'\n",
    ".env.production": f'API_TOKEN="encrypted:{noise(90)}"\n',
    "vars.yml": f"db_password: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  {HEX}\n  {HEX}\n",
    "hiera.yaml": f"db::password: ENC[PKCS7,{noise(120)}]\n",
    "Pulumi.prod.yaml": f"config:\n  shop:dbPassword:\n    secure: {noise(48)}\n",
    "sealed.yaml": secret("encryptedData", "password", noise(90), "SealedSecret"),
    "sealed.json": f'{{"spec": {{"encryptedData": {{"password": "Ag{noise(400)}"}}}}}}',
    "play.yml": "update_password: on_create\nexistingSecret: shop-db-v2\n",
    "refs.env": "DB_PASSWORD=op://shop/db9/Key\nAPI_TOKEN=/run/keys/Api9\nPWD_DB=arn:aws:ssm:eu-west-1:db\n",
    "stand-in.yaml": secret("data", "password", encoded("changeme")),
    "plain-settings.yaml": secret("data", "url", encoded("https://Shop9.fernway.org/v2")),
    "chart.yaml": secret("data", "key", "{{ .Values.key | b64enc }}"),
    "map.yaml": secret("data", "BUILD", "Rel2026March", "ConfigMap"),
    "docs/sample.env": "DB_PASSWORD=your-password-here\nREDIS_PASSWORD=redis123\n",
    "export_20260301093000123_20260302093000123.log.1": "nothing\n",
}
BLOCKED = {
    "half.yaml": f"a:\n  password: {SOPS}\nb:\n  password: {PASSWORD}\n",
    "wrapped.properties": "password='ENC(Otter7q!)'\n",
    "phrase.yaml": "password: plum_orchard_gate\n",
    "keystore.properties": "storePassword=plum-2026\n",
    "link.yaml": secret("data", "BROKER", encoded("amqp://shop:otter7fjord@queue/")),
    "bare.yaml": secret("data", "primary", encoded(PASSWORD + "\n")),
    "key.yaml": secret("data", "signing", noise(32)),
    "file.yaml": secret("data", "app.ini", encoded(f"[db]\npassword = {PASSWORD}\n")),
    "string.yaml": "kind: Service\n---\n" + secret("stringData", "primary", f'"{PASSWORD}"'),
    "unsealed.yaml": secret("encryptedData", "password", PASSWORD, "SealedSecret"),
    "docs/prod.env": f"DB_PASSWORD={PASSWORD}\n",
    "examples/compose.yml": "services:\n  db:\n    password: otter74fjordq\n",
    "tests/live.ini": f"[db]\npassword = {PASSWORD}\n",
}


@pytest.mark.parametrize("name", PASSING | BLOCKED)
def test_only_secrets_that_anyone_could_use_block(command, name):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text((PASSING | BLOCKED)[name], "utf-8")
    done = command("scan", name)
    assert done.returncode == (name in BLOCKED), done.stdout


def test_a_line_of_a_secret_can_be_allowed(command):
    Path("a.yaml").write_text(secret("data", "primary", f"{encoded(PASSWORD)}  # veilkit:allow"))
    assert command("scan", "a.yaml").returncode == 0


def test_ciphertext_is_seen_as_well_in_a_long_text():
    plain = "name: shop\n" * 2000
    for text in (PASSING | BLOCKED).values():
        spans = [(start - len(plain), end - len(plain)) for start, end in ciphertext_spans(plain + text)]
        assert spans == list(ciphertext_spans(text))
