"""A site whose files are in a real S3-compatible server."""

import io
import shutil
from zipfile import ZipFile

import httpx

from tests.needs import require
from tests.remote_crowd import upload
from tests.stack import Site, start_s3, wait_for


def test_uploads_releases_takedown_and_restore_work_in_a_bucket():
    require(shutil.which("weed"), "SeaweedFS")
    with Site() as site, Site() as new:
        owner, settings = start_s3(site)
        site.env |= settings
        new.env |= settings
        api = site.migrated().serve().administrator()

        def keys():
            listed = owner.list_objects_v2(Bucket="corpus").get("Contents", [])
            return [one["Key"] for one in listed if not one["Key"].endswith("/")]

        def text_of(archive):
            with ZipFile(io.BytesIO(archive)) as entries:
                return b"".join(map(entries.read, entries.namelist()))

        def stored_text():
            files = (key for key in keys() if key.endswith(".zip"))
            return b"".join(
                text_of(owner.get_object(Bucket="corpus", Key=key)["Body"].read()) for key in files
            )

        upload(api, "kept", ["Pay the rent on the first day of each month."])
        gone = upload(api, "gone", ["Zorblat must clear the snow from the steps."])
        wait_for(lambda: not keys())  # An upload is deleted once it has been read.
        api.post("access/", json={"name": "Lab", "intended_use": "Testing."})
        api.post("releases/", json={"name": "first"})
        wait_for(lambda: api.get("releases/first/").json()["state"] == "published")
        assert b"Zorblat" in text_of(api.get("releases/first/open.zip").content)
        assert b"Zorblat" in stored_text()
        (first,) = keys()
        site.corpus("backup", "before.zip")

        api.post(f"documents/{gone}/withdraw/", json={"reason": "It names a tenant."})
        wait_for(lambda: api.get("releases/first/").json()["state"] == "withdrawn", 30)
        wait_for(lambda: api.get("releases/first-r2/").json()["state"] == "published", 30)
        wait_for(lambda: first not in keys(), 30)
        assert b"Pay the rent" in stored_text() and b"Zorblat" not in stored_text()
        assert not (site.folder / "data" / "files").exists()
        site.stop("web")

        # The machine is lost, and the list of removals is still in the bucket.
        assert "held" not in new.corpus("restore", site.folder / "before.zip")
        new.serve()
        assert httpx.get(f"{new.url}/documents/kept/").is_success
        assert "Zorblat" not in httpx.get(f"{new.url}/documents/{gone}/").text
        wait_for(lambda: first not in keys(), 30)  # The restore had put it back.
