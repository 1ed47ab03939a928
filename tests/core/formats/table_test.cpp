#include "core/formats/arrays/encoding.h"
#include "core/formats/arrays/table.h"
#include "core/formats/arrays/write.h"

#include <catch2/catch.hpp>
#include <random>

using namespace attnlab;
using namespace std::string_literals;
using Catch::Contains;
using Labels = std::vector<std::string>;

namespace {

const PreciseMatrix quarters{{0.25, 0.5, 0.25}, {1, 0, 0}};

void checkTableValues(const NumberTable& table, const PreciseMatrix& expected) {
    REQUIRE(table.values.rows() == expected.rows());
    REQUIRE(table.values.cols() == expected.cols());
    CHECK(table.values == expected);
}

} // namespace

TEST_CASE("A table without labels reads the same however it is saved", "[tables]") {
    const std::string text = GENERATE(
        as<std::string>{}, "0.25,0.5,0.25\n1,0,0\n", "0.25, 0.5, 0.25\r\n1, 0, 0", "0,25;0,5;0,25\r1;0;0\r",
        "0,25\t0,5\t0,25\n1\t0\t0", "0,25 0,5 0,25\n1 0 0", "  2.5e-01   5e-1 .25 \n\n  1.0 0 -0",
        "25%,50 %,25%\n100%,0%,0%", "\"0,25\",\"0,5\",\"0,25\"\n1,0,0", "[[0.25 0.5\n 0.25]\n [1. 0. 0.]]",
        "[[0.25, 0.5, 0.25], [1, 0, 0]]", "０．２５，0.5，0.25\n１，0，0",
        "Layer 3 head 12\n0.25\t0.5\t0.25\n1\t0\t0\nSource: my notes",
        "sep=;\nTitle;;\n;;\n0,25;0,5;0,25\n;;\n1;0;0", ",0.25,0.5,0.25,\n,1,0,0,");
    CAPTURE(text);
    const NumberTable table = parsePastedMatrix(text);
    checkTableValues(table, quarters);
    CHECK(table.rowLabels.empty());
    CHECK(table.columnLabels.empty());
}

TEST_CASE("Labels are told from titles and numbers", "[tables]") {
    const std::string text = GENERATE(
        as<std::string>{}, ",a,7,\",\"\nx,0.25,0.5,0.25\n-,1,0,0", "query;a;7;,\nx;0,25;0,5;0,25\n-;1;0;0",
        "a 7 ,\nx 0.25 0.5 0.25\n- 1 0 0", "Attention, layer 3\n\n\ta\t7\t,\nx\t0.25\t0.5\t0.25\n-\t1\t0\t0",
        "key,a,7,\",\"\nquery,,,\nx,0.25,0.5,0.25\n-,1,0,0",
        "| | a | 7 | , |\n|---|--:|--:|--:|\n| x | 0.25 | 0.5 | 0.25 |\n| - | 1 | 0 | 0 |");
    CAPTURE(text);
    const NumberTable table = parseTable(text);
    checkTableValues(table, quarters);
    CHECK(table.rowLabels == Labels{"x", "-"});
    CHECK(table.columnLabels == Labels{"a", "7", ","});
}

TEST_CASE("A line of units or of groups is not taken for the labels", "[tables]") {
    const std::string heading = GENERATE(
        as<std::string>{}, ",a,b,c\n,-,-,-\n", "query,a,b,c\nunit,(%),(%),(%)\n",
        "Title\n,a,b,c\n,[prob],,[prob]\n", ",source,source,end\n,a,b,c\n", ",source,,end\n,a,b,c\n");
    CAPTURE(heading);
    const NumberTable table = parseTable(heading + "x,0.25,0.5,0.25\ny,1,0,0");
    checkTableValues(table, quarters);
    CHECK(table.columnLabels == Labels{"a", "b", "c"});
    checkTableValues(parseTable("a,b,c\n-,-,-\n0.25,0.5,0.25\n1,0,0"), quarters);
    CHECK(parseTable(",%,-\nx,0.5,0.5").columnLabels == Labels{"%", "-"});
    CHECK_THROWS_WITH(parseTable(",a,b\n,kg,kg\nx,0.5,0.5"), Contains("Lines 1 and 2"));
}

TEST_CASE("The numbers that pandas and NumPy put around a table are labels", "[tables]") {
    const NumberTable indexed = parseTable(",0,1,2\n0,0.25,0.5,0.25\n1,1,0,0");
    checkTableValues(indexed, quarters);
    CHECK(indexed.rowLabels == Labels{"0", "1"});
    checkTableValues(parseTable("0,1,2\n0.25,0.5,0.25\n1,0,0"), quarters);
    checkTableValues(parseTable("0,0.25,0.5,0.25\n1,1,0,0"), quarters);
    CHECK(parseTable("  7 3.5\n7 0.5 0.5\n3.5 1 0").columnLabels == Labels{"7", "3.5"});
    CHECK(parseTable("  a \"\na 0.5 0.5\n\" 1 0").rowLabels == Labels{"a", "\""});
    const NumberTable turned = parseTable("a,b,token\n0.5,0.5,x\n0.25,0.75,y");
    checkTableValues(turned, PreciseMatrix{{0.5, 0.5}, {0.25, 0.75}});
    CHECK(turned.rowLabels == Labels{"x", "y"});
    CHECK(parseTable("# a b c\n0.25 0.5 0.25\n1 0 0").columnLabels == Labels{"a", "b", "c"});

    CHECK_THROWS_WITH(parseTable("0\t1\t2\n1\t0\t1"), Contains("--header"));
    checkTableValues(parsePastedMatrix("0\t1\t2\n1\t0\t1"), PreciseMatrix{{0, 1, 2}, {1, 0, 1}});
    checkTableValues(parseTable("0,1\n0.5,0.5"), PreciseMatrix{{0, 1}, {0.5, 0.5}});
    checkTableValues(parseTable("−1.5"), PreciseMatrix::Constant(1, 1, -1.5));
}

TEST_CASE("A spreadsheet's totals are left out, but not a token of that name", "[tables]") {
    checkTableValues(parseTable(",a,b,c,Sum\nx,0.25,0.5,0.25,1\ny,1,0,0,1\nTotal,1.25,0.5,0.25,2"), quarters);
    checkTableValues(parseTable("a,b,sum\n0.25,0.5,0.25\n1,0,0"), quarters);
}

TEST_CASE("Blanks and NaN are missing numbers", "[tables]") {
    const NumberTable table = parseTable(",a,b,c\na,,,\nb,NaN,#N/A,0.5\nc,,,");
    REQUIRE(table.rowLabels == Labels{"a", "b", "c"});
    CHECK(table.values.array().isNaN().count() == 8);
    CHECK(table.values(1, 2) == 0.5);
}

TEST_CASE("A faulty table is refused with its line", "[tables]") {
    CHECK_THROWS_WITH(parseTable("0.5,0.5\n\n0.5,O.5\n0.5,0.5"), Contains("Line 3 has “O.5”"));
    CHECK_THROWS_WITH(parseTable("0.5,abc\n0.5,0.5"), Contains("Line 1 has “abc”"));
    CHECK_THROWS_WITH(parseTable("0.5,0.5\n0.5,0.5\nO.5,0.5"), Contains("Line 3 has “O.5”"));
    CHECK_THROWS_WITH(parseTable("1,0,0\n1,0,0\n1,0"), Contains("Line 3 has 2 cells"));
    CHECK_THROWS_WITH(parseTable(",a,b,c\nx,0.5,0.5"), Contains("3 labels") && Contains("2 numbers"));
    CHECK_THROWS_WITH(parseTable("1,234;0.5"), Contains("one decimal mark"));
    CHECK_THROWS_WITH(parseTable("just some words"), Contains("no table"));
    CHECK_THROWS_WITH(parseTable(""), Contains("no table"));
}

TEST_CASE("Text is read as Unicode or in the named encoding, never by a guess", "[tables]") {
    CHECK(decodedText("\xEF\xBB\xBF我,1") == "我,1");
    CHECK(decodedText("\xFF\xFE\x11\x62,\0"s) == "我,");
    CHECK(decodedText("\xFE\xFF\x62\x11\0,"s) == "我,");
    CHECK(decodedText("\xFF\xFE\0\0\x11\x62\0\0"s) == "我");
    CHECK(decodedText(",\0\x11\x62"s, "utf-16le", "a") == ",我");
    CHECK(decodedText("\xCE\xD2,\xF7\xCE", "GBK", "a") == "我,魑");
    CHECK(decodedText("\xE9l\xE8ve", "latin-1", "a") == "élève");
    CHECK(decodedText("\xA7\xDA", "big5", "a") == "我");
    CHECK(decodedText("\x8E\x84\\", "shift_jis", "a") == "私\\");
    CHECK(decodedText("\xB3\xAA", "euc_kr", "a") == "나");
    CHECK(decodedText("ma", "cp1258", "a") == "ma");
    CHECK(decodedText("\xEF\xBB\xBF我", "cp1252", "a") == "我");
    CHECK_THROWS_WITH(decodedText("a\r\n\xE9l\xE8ve"), Contains("Line 2") && Contains("save it as UTF-8"));
    CHECK_THROWS_WITH(decodedText("a\n\n\xCE\xD2", "", "a"), Contains("Line 3") && Contains("--encoding"));
    CHECK_THROWS_WITH(decodedText("\xFF,", "gbk", "a"), Contains("not text in gbk"));
    CHECK_THROWS_WITH(decodedText(",\0\x11\x62"s), Contains("encoding"));
    for (const char* name : {"klingon", "utf-8//IGNORE"})
        CHECK_THROWS_WITH(decodedText("a", name, "a"), Contains("not a known encoding"));
}

TEST_CASE("A masked score is a number to a spreadsheet, and is masked again here", "[tables]") {
    const std::string csv = toCsv(Matrix{{1, -INFINITY}}, {"a"}, {"a", "b"});
    CHECK_THAT(csv, Catch::EndsWith("a,1,-1e+300\r\n"));
    CHECK(narrowed(parseTable(decodedText(csv)).values(0, 1)) == -INFINITY);
}

TEST_CASE("CSV keeps tokens as distinct texts in a spreadsheet", "[tables]") {
    CHECK(toCsv(Matrix{{0.1F, 1.0F / 3, 0}}, {"=1+1"}, {"我", "我", "007"}) ==
          "\xEF\xBB\xBF,我,\"我 (2)\",'007\r\n'=1+1,0.1,0.33333334,0\r\n");
}

TEST_CASE("A row that is labelled like Excel's sep= line is kept", "[tables]") {
    checkTableValues(parseTable("sep=,0.25,0.5,0.25\ny,1,0,0"), quarters);
}

TEST_CASE("Any CSV that is written reads back exactly", "[tables]") {
    const Labels tokens = {"the",
                           "猫",
                           ",",
                           "\"",
                           "=1+1",
                           "-",
                           "'",
                           "'=",
                           "7",
                           "0",
                           "1",
                           "3.5",
                           "nan",
                           "#",
                           ";",
                           " ",
                           "\n",
                           "a b",
                           "##s",
                           "'s",
                           "|",
                           "，",
                           "[",
                           "1,000",
                           "inf",
                           "\t",
                           "sep=",
                           "\u3000",
                           "1;2222;3333;4",
                           "5 666666666 777777777 8 9"};
    std::mt19937 random(4);
    const auto someLabels = [&] {
        Labels labels(1 + random() % 4);
        for (std::string& label : labels)
            label = tokens[random() % tokens.size()];
        return labels;
    };
    for (int round = 0; round < 3000; ++round) {
        const Labels rows = someLabels();
        const Labels columns = someLabels();
        Matrix matrix(rows.size(), columns.size());
        for (float& value : matrix.reshaped())
            value = random() % 4 == 0 ? float(random() % 2) : std::normal_distribution<float>()(random);
        const std::string csv = toCsv(matrix, rows, columns);
        CAPTURE(csv);
        const NumberTable table = parseTable(decodedText(csv));
        REQUIRE(table.rowLabels == rows);
        REQUIRE(table.columnLabels == columns);
        REQUIRE(table.values.cast<float>() == matrix);
    }
}
