"""Prints a booklet with Chromium. scripts/web-test.sh installs that, and runs this."""

import os
import re
import subprocess

from harness import HANG_SECONDS, main
from test_booklet import BookletTest


class Printing(BookletTest):
    def browse(self, html, *options):
        page = self.out / "probe.html"
        page.write_text(html, encoding="utf-8")
        return subprocess.run(
            [os.environ.get("CHROMIUM", "chromium"), "--headless", "--no-sandbox",
             f"--user-data-dir={self.out / 'profile'}", *options, page.as_uri()],
            capture_output=True, check=True, encoding="utf-8", timeout=HANG_SECONDS).stdout

    def test_every_page_fills_one_sheet_of_either_paper(self):
        count = len(self.awkward_booklet().pages)
        html = (self.out / "index.html").read_text(encoding="utf-8")
        pdf = self.out / "probe.pdf"
        for paper in ("A4", "letter"):
            self.browse(html.replace("size: portrait", f"size: {paper}"), f"--print-to-pdf={pdf}")
            self.assertEqual(len(re.findall(rb"/Type /Page\b", pdf.read_bytes())), count, paper)
        overflowing = """<script>document.title = 'spills: ' +
            [...document.querySelectorAll('.page, .row, figure')].filter(box =>
                box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 2)
            .map(box => box.closest('.page').id)</script>"""
        shown = self.browse(html.replace("@media screen", "@media not all") + overflowing,
                            "--dump-dom")
        self.assertEqual(re.search("<title>(.*?)</title>", shown)[1].strip(), "spills:")


if __name__ == "__main__":
    main()
