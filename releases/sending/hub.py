"""Sending a release to the Hugging Face Hub, through its own client."""

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token

from corpus_text.errors import InputError
from releases.frozen.reading import MANIFEST
from releases.models import Copy
from releases.sending.copies import safe_endpoint, sendable_edition, unpacked

DATASET = "dataset"
IN_A_NEW_REPOSITORY = {".gitattributes", "README.md"}


def send_to_hub(name: str, repository: str, *, private: bool = False, endpoint: str = "") -> Copy:
    """Make the repository hold this release, under a tag. The client skips unchanged files."""
    edition = sendable_edition(name)
    if repository.count("/") != 1:
        raise InputError(f"Name the repository as OWNER/NAME, not as “{repository}”.")
    if not (token := get_token()):
        raise InputError("Set HF_TOKEN to a Hugging Face token that may write.")
    hub = HfApi(endpoint or None, token)
    url = f"{safe_endpoint(hub.endpoint)}/datasets/{repository}"
    with unpacked(edition) as folder:
        files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
        try:
            hub.create_repo(repository, repo_type=DATASET, private=private or None, exist_ok=True)
            if private and not hub.dataset_info(repository).private:
                raise InputError(f"{url} is public already. Leave out --private, or name another.")
            there = set(hub.list_repo_files(repository, repo_type=DATASET))
            if MANIFEST not in there and there - IN_A_NEW_REPOSITORY:
                raise InputError(f"{url} holds another data set. Name a new repository.")
            stale = [path for path in there - files.keys() if path.startswith("data/")]
            sendable_edition(name)
            # Recorded first, so that a takedown knows of it even if the reply is lost.
            copy, _ = Copy.objects.get_or_create(release=edition.release, place=url, url=url)
            commit = hub.create_commit(
                repository,
                [
                    *(CommitOperationDelete(path) for path in sorted(stale)),
                    *(CommitOperationAdd(path, file) for path, file in sorted(files.items())),
                ],
                commit_message=f"Release {name}",
                repo_type=DATASET,
            )
            hub.create_tag(
                repository, tag=name, revision=commit.oid, repo_type=DATASET, exist_ok=True
            )
        except InputError:
            raise
        except Exception as error:  # Its errors share no base, and its HTTP library varies.
            raise InputError(
                f"The Hub did not take it: {error}\nIt is safe to try again."
            ) from error
    return copy
