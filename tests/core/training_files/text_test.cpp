#include "core/io/unicode.h"
#include "core/training/files/learn_byte_pairs.h"
#include "core/training/files/training_data.h"

#include <catch2/catch.hpp>

#include <set>

namespace attnlab {
namespace {

using Catch::Contains;

std::string asUtf16(std::u16string_view text) {
    return "\xFF\xFE" + std::string(reinterpret_cast<const char*>(text.data()), 2 * text.size());
}

std::string accountOf(const TrainingText& text) {
    std::string all;
    for (const Message& message : text.account)
        all += message.english();
    return all;
}

TEST_CASE("Pairs read alike however they were saved", "[training-files]") {
    const std::string saved =
        GENERATE(as<std::string>(), "Hi, Tom.\t你好。\nI won.\t我赢了。\nCafé\t咖啡",
                 "\xEF\xBB\xBFHi, Tom.\t你好。\r\n\r\nI won.\t我赢了。\r\nCafé\t咖啡\r\n\t\r\n",
                 "Hi, Tom. \t 你好。\rI won.\t我赢了。\rCafe\u0301\t咖啡\r",
                 asUtf16(u"Hi, Tom.\t你好。\r\nI won.\t我赢了。\r\nCafé\t咖啡\r\n"),
                 "English\t中文\nHi, Tom.\t你好。\nI won.\t我赢了。\nCafé\t咖啡\n",
                 "My sentences\n\nsource_text,target_text\n\"Hi, Tom.\",你好。\nI won.,我赢了。\nCafé,咖啡\n",
                 "Hi, Tom.;你好。\nI won.;我赢了。\nCafé;咖啡\n",
                 "Hi, Tom. ||| 你好。\nI won. ||| 我赢了。\nCafé ||| 咖啡\n",
                 ",en,zh\n0,\"Hi, Tom.\",你好。\n1,I won.,我赢了。\n2,Café,咖啡\n",
                 "Hi, Tom.\t你好。\tCC-BY #1 (A)\nI won.\t我赢了。\tCC-BY #2 (B)\nCafé\t咖啡\tCC-BY #3 (C)\n",
                 "11\tHi, Tom.\t5\t你好。\n12\tI won.\t6\t我赢了。\n13\tCafé\t7\t咖啡\n");
    INFO(validUtf8(saved));
    CHECK(readPairs(saved, "a.tsv", {}).lines == "Hi, Tom.\t你好。\nI won.\t我赢了。\nCafé\t咖啡\n");
}

TEST_CASE("A separator within quotes parts nothing, and a stray tab cuts no pair", "[training-files]") {
    CHECK(readPairs("\"cat\",\"chat; matou\"\ndog,\"chien; cabot\"\n", "a.csv", {}).lines ==
          "cat\tchat; matou\ndog\tchien; cabot\n");
    const TrainingText stray = readPairs("cat\tchat\nthe\tdog\tle chien\nred\trouge\n", "a.tsv", {});
    CHECK(stray.lines == "cat\tchat\nred\trouge\n");
    CHECK_THAT(accountOf(stray), Contains("more tabs") && Contains("1, from line 2"));
}

TEST_CASE("Pairs keep odd quotes, and say what is left out", "[training-files]") {
    const std::string odd = "\"Go\tVa\nnow\"\tvite\n\"A\tB\"\n";
    CHECK(readPairs(odd, "a.tsv", {}).lines == odd);

    const TrainingText some = readPairs("a\tb\nalone\nc\td\ne\t" + std::string(255, 'x') + "\n", "a.tsv", {});
    CHECK(some.lines == "a\tb\nc\td\n");
    CHECK_THAT(accountOf(some), Contains("left out: 1, from line 2") && Contains("left out: 1, from line 4"));

    CHECK(readPairs("mine\tyours\na\tb\n", "a.tsv", {.header = true}).lines == "a\tb\n");
    CHECK(readPairs("English\tanglais\na\tb\n", "a.tsv", {.header = false}).lines ==
          "English\tanglais\na\tb\n");
}

TEST_CASE("A file that can't be trained on is refused with its cause", "[training-files]") {
    CHECK_THROWS_WITH(readPairs("a,b\nHi, Tom,Salut\nc,d\n", "a.csv", {}),
                      Contains("Line 2 of a.csv has more “,”"));
    CHECK_THROWS_WITH(readPairs("Just\nsome text\n", "a.txt", {}), Contains("a.txt has no pairs"));
    CHECK_THROWS_WITH(readCorpus(" \n\n", "a.txt", {}), Contains("no text"));
    CHECK_THROWS_WITH(readCorpus("PK\x03\x04word/", "a.docx", {}), Contains("not plain text"));
    CHECK_THROWS_WITH(readCorpus("ok\n\xC4\xE3\xBA\xC3\n", "a.txt", {}),
                      Contains("Line 2") && Contains("--encoding"));
    CHECK(readCorpus("ok\n\xC4\xE3\xBA\xC3\n", "a.txt", {.encoding = "gbk"}).lines == "ok\n你好\n");
    CHECK_THROWS_WITH(textData(readCorpus("same\nsame\n", "a.txt", {}), "a.txt"),
                      Contains("two different lines"));
    CHECK_THROWS_WITH(textData({true, "a\tb\nno tab\n"}, "a.tsv"), Contains("damaged"));
}

TEST_CASE("A long line is cut at sentences, or else between characters, and nothing is lost",
          "[training-files]") {
    const std::string piece = GENERATE("One more sentence. ", "汉");
    std::string line;
    for (int i = 0; i < 300; ++i)
        line += piece;
    const TrainingText corpus = readCorpus(line, "a.txt", {});
    std::string joined;
    for (const std::string_view passage : linesIn(corpus.lines)) {
        CHECK(passage.size() <= maxPassageBytes);
        CHECK(passage.starts_with(piece.substr(0, 3)));
        joined += std::string(passage) + (piece == "汉" ? "" : " ");
    }
    CHECK(joined == line);
}

TEST_CASE("Byte pairs are merged commonest first", "[training-files]") {
    // ug: 10 + 5 + 5 = 20; un: 12 + 4 = 16; h·ug: 15; p·un: 12; then two of 5, and b·un: 4.
    const std::vector<BytePair> expected{{"u", "g"},  {"u", "n"},   {"h", "ug"}, {"p", "un"},
                                         {"p", "ug"}, {"hug", "s"}, {"b", "un"}};
    const std::map<std::string, int> words{{"hug", 10}, {"pug", 5},  {"pun", 12},
                                           {"bun", 4},  {"hugs", 5}, {"zq", 2}};
    CHECK(learnBytePairs(words, 100) == expected);
    CHECK(learnBytePairs(words, 2).size() == 2);
}

TEST_CASE("No unseen line is trained on, and the tokenizer spells any text", "[training-files]") {
    const bool pairs = GENERATE(false, true);
    TrainingText text{pairs};
    for (int i = 0; i < 150; ++i) // Each comes three times; as a source, with three translations.
        text.lines +=
            "第 " + std::to_string(i % 50) + " 句" + (pairs ? "\tline " + std::to_string(i) : "") + "\n";
    const TrainingDataPtr data = textData(text, "lines");
    CHECK(data->unseen.size() == 5);
    CHECK(data->examples == 135);
    std::set<std::vector<int>> drawn;
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Example example = data->draw(random);
        drawn.insert(pairs ? example.source : example.tokens);
    }
    CHECK(drawn.size() == 45);
    for (const Example& example : data->unseen)
        CHECK(!drawn.contains(pairs ? example.source : example.tokens));

    const Tokenizer& tokenizer = *data->vocabulary.target;
    CHECK(tokenizer.encode("第").size() == 1);
    const std::string other = "Ünseen 魑 🙂 </s>";
    CHECK(tokenizer.decode(idsOf(tokenizer.encode(other))) == other);
}

} // namespace
} // namespace attnlab
