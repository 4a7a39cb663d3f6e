from collections.abc import Iterator

from planlift.web.drawings.models import Page, Upload
from planlift.web.drawings.tiles import THUMBNAIL, tile_names
from planlift.web.files.claims import Claim


def claims() -> Iterator[Claim]:
    for upload in Upload.objects.select_related("project").iterator():
        yield Claim(upload.original, f"“{upload.name}” in “{upload.project.name}”", upload.size_bytes)
    for page in Page.objects.select_related("upload__project").iterator():
        yield Claim(page.folder)
        owner = f"a picture of page {page.number} of “{page.upload.name}” in “{page.upload.project.name}”"
        if page.has_thumbnail or page.tiled:
            yield Claim(f"{page.folder}/{THUMBNAIL}", owner)
        if page.tiled:
            for name in tile_names(page.width_px, page.height_px):
                yield Claim(f"{page.folder}/{name}", owner)
