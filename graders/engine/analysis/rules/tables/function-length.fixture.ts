import { HERE, testRule } from "../rule-tester.fixture.js";

testRule({
  use: { rule: "function-length", in: "Queue", maxLines: 3 },
  around: (snippet) => `export class Queue {\n${snippet}`,
  passes: {
    "the limit itself": "take() {\n if (1) {\n 2;\n }\n }\n }",
    "blanks and comments": "take() {\n // one\n 1;\n\n /* two\n three */\n 2;\n /** four */\n let a;\n }\n }",
    "a long function that it never reaches": "take() {} }\n function other() {\n1;\n2;\n3;\n4;\n}",
  },
  fails: {
    "one line more": `take() { ${HERE}\n if (1) {\n 2;\n }\n 3;\n }\n }`,
    "an arrow property": `take = () => ${HERE}\n [1]\n.map(String)\n.map(Number)\n.join(); }`,
    "a helper": `take() { other(); } }\n function other() { ${HERE}\n1;\n2;\n3;\n4;\n}`,
  },
});
