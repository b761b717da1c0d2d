"""The recorded cases under tests/cases."""

import json

from harness import CASES, NO, YES, CliTest, gridray, main


class RecordedCases(CliTest):
    def check_folder(self, folder, command, negative_answer):
        inputs = sorted((CASES / folder).glob("*.in"))
        self.assertTrue(inputs)
        for path in inputs:
            expected = path.with_suffix(".out").read_bytes().decode()
            status = NO if expected == negative_answer else YES
            with self.subTest(path.name):
                self.assert_answer(gridray(command, path), status, expected)
                self.assert_answer(gridray(command, stdin=path.read_bytes()), status, expected)

    def test_trace(self):
        self.check_folder("trace", "trace", "False\n")

    def test_ball(self):
        self.check_folder("ball", "solve", None)

    def test_route(self):
        self.check_folder("route", "route", "Oh for crying out loud...\n")

    def test_route_pitfalls(self):
        for line in (CASES / "route-pitfalls.jsonl").read_text().splitlines():
            case = json.loads(line)
            with self.subTest(case["name"]):
                result = gridray("route", "--json", *case["args"].split(), stdin=case["board"])
                status = YES if case["status"] == "found" else NO
                self.assert_fields(result, status, status=case["status"])
                if "cost" in case:
                    self.assertAlmostEqual(result.json["cost"], case["cost"], places=5)
                else:
                    self.assertIsNone(result.json["cost"])


if __name__ == "__main__":
    main()
