"""A writer, who uses the editor's API as its page does."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import api_of, make_user


class Writer:
    def __init__(self, *roles):
        self.user = make_user(*roles)
        self.api = api_of(self.user)

    def post(self, path, body=None, status=200):
        response = self.api.post(f"/api/v1/{path}", body, format="json")
        assert response.status_code == status, response.content
        return response.json()

    def open(self, document=None, **body):
        body = {"document": document.name} if document else body
        self.path = f"drafts/{self.post('drafts/', body, 201)['id']}/"
        return self

    def get(self, path=""):
        return self.api.get(f"/api/v1/{self.path}{path}")

    def set(self, **settings):
        return self.api.patch(f"/api/v1/{self.path}", settings, format="json")

    def write(self, number, *parts, revision=0, status=200, **work):
        work = {"parts": parts, **work} if parts else None
        changes = [{"number": number, "revision": revision, "work": work}]
        return self.post(f"{self.path}lines/", {"changes": changes}, status)

    def save(self, status=201, **fields):
        return self.post(f"{self.path}versions/", fields, status)

    def figures(self):
        return self.get().json()["figures"]

    def download(self, extension):
        return b"".join(self.get(f"rewrite.{extension}").streaming_content)

    def upload(self, kind, text, name="Year 6.txt"):
        file = SimpleUploadedFile(name, text.encode())
        return self.api.post("/api/v1/word-lists/", {"kind": kind, "file": file})
