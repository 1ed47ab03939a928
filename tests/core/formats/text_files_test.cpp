#include "core/formats/arrays/text_preview.h"
#include "core/formats/imported/imported.h"
#include "core/io/files.h"

#include <catch2/catch.hpp>
#include <random>

using namespace attnlab;
using Catch::Contains;

namespace {

// training/table_fixtures.py writes the files from these.
const std::filesystem::path savedTables = "tests/fixtures/tables";
const Matrix savedCounts{{5, 8, 3}, {3, 9, 4}, {4, 6, 6}};
const Matrix savedWeights = savedCounts / 16;

std::vector<std::filesystem::path> tablesNamed(const std::string& start) {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(savedTables))
        if (entry.path().filename().string().starts_with(start))
            paths.push_back(entry.path());
    REQUIRE(!paths.empty());
    return paths;
}

void checkHead(const Trace& trace, const Matrix& expected, int layer = 0, int head = 0,
               Kind kind = Kind::Encoder) {
    const Matrix read = trace.matrix({kind, Stage::Weights, layer, head});
    REQUIRE(read.rows() == expected.rows());
    REQUIRE(read.cols() == expected.cols());
    CHECK(read == expected);
}

std::string joinedKeys(const Trace& trace, Kind kind = Kind::Encoder) {
    std::string keys;
    for (const Token& token : trace.keys(kind))
        keys += token.text + ' ';
    return keys;
}

std::string toldOf(const std::vector<Message>& messages) {
    std::string told;
    for (const Message& message : messages)
        told += message.english() + '\n';
    return told;
}

FileArrays arraysIn(const std::string& text, const TextOptions& options = {}) {
    return parseTextArrays(text, "a.csv", options);
}

} // namespace

TEST_CASE("What pandas, NumPy and PyTorch save or print is read as the matrix that it was", "[tables]") {
    const auto [start, expected, keys] = GENERATE(table<std::string, Matrix, std::string>(
        {{"named", savedWeights, "the cat sat "},
         {"plain", savedWeights, "0 1 2 "},
         {"floats", savedCounts, "0 1 2 "},
         {"repeated", savedWeights, "the , the "},
         {"causal", Matrix{{1, 0, 0}, {0.25, 0.75, 0}, {0.25, 0.375, 0.375}}, "the , the "}}));
    const std::string prefix = start;
    const auto path = GENERATE_COPY(from_range(tablesNamed(prefix)));
    CAPTURE(path);
    const TracePtr trace = traceOf(readAttention(path));
    const Kind kind = prefix == "causal" ? Kind::Decoder : Kind::Encoder;
    REQUIRE(trace->layers(kind) * trace->heads(kind) == 1);
    checkHead(*trace, expected, 0, 0, kind);
    CHECK(joinedKeys(*trace, kind) == (path.filename() == "named.csv" ? "0 1 2 " : keys));
}

TEST_CASE("Layers and heads are kept apart, in a long table and in print", "[tables]") {
    const auto path = GENERATE(from_range(tablesNamed("stack")));
    CAPTURE(path);
    const TracePtr trace = traceOf(readAttention(path));
    REQUIRE(trace->layers(Kind::Encoder) == 2);
    REQUIRE(trace->heads(Kind::Encoder) == 2);
    for (int n = 0; n < 4; ++n) {
        Matrix rolled(3, 3);
        for (int i = 0; i < 9; ++i)
            rolled((i / 3 + n / 3) % 3, (i + n) % 3) = savedWeights(i / 3, i % 3);
        checkHead(*trace, rolled, n / 2, n % 2);
    }
}

TEST_CASE("Abbreviated print is refused with the cause", "[tables]") {
    const auto path = GENERATE(from_range(tablesNamed("abbreviated")));
    CHECK_THROWS_WITH(readAttention(path), Contains("printed abbreviated"));
}

TEST_CASE("Faulty print is refused with its line, and arguments are passed over", "[tables]") {
    CHECK_THROWS_WITH(arraysIn("tensor([[0.5, 0.5],\n [0.5,"), Contains("cut off") && Contains("line 2"));
    CHECK_THROWS_WITH(arraysIn("[[1, 0],\n [1]]"), Contains("line 2 has 1 items"));
    CHECK_THROWS_WITH(arraysIn("[[1, 0], 1]"), Contains("side by side"));
    CHECK_THROWS_WITH(arraysIn("[[1, x]]"), Contains("“x”"));
    const FileArrays file = arraysIn("tensor([[1., -inf]], device='cuda:0',\n grad_fn=<SelectBackward0>)");
    CHECK(file.arrays[0].values == std::vector<float>{1, -INFINITY});
    CHECK(file.account.empty());
    CHECK(arraysIn("[1] 0.5 0.5\n[2] 1 0").arrays[1].texts == std::vector<std::string>{"[1]", "[2]"});
}

TEST_CASE("Whole numbers that could be labels are asked about, and the answer holds", "[tables]") {
    CHECK_THROWS_WITH(readAttention(savedTables / "counts-header.csv"),
                      Contains("Line 1") && Contains("--header"));
    CHECK_THROWS_WITH(readAttention(savedTables / "counts-index.csv"), Contains("--index"));
    checkHead(*traceOf(readAttention(savedTables / "counts-header.csv", {.header = true})), savedCounts);
    checkHead(*traceOf(readAttention(savedTables / "counts-index.csv", {.index = true})), savedCounts);
    for (const char* name : {"counts.csv", "counts-header-index.csv", "counts-printed.txt"})
        checkHead(*traceOf(readAttention(savedTables / name)), savedCounts);
    CHECK(readArrays(savedTables / "plain-header.csv", {.header = false}).arrays[0].shape ==
          ArrayShape{4, 3});
    CHECK(readArrays(savedTables / "plain-index.csv", {.index = false}).arrays[0].shape == ArrayShape{3, 4});
    CHECK(readArrays(savedTables / "plain-long-bare.csv", {.longForm = false}).arrays[0].shape ==
          ArrayShape{9, 3});
    CHECK_THROWS_WITH(arraysIn("101,2023,102\n0.5,0.25,0.25\n0.5,0.5,0"), Contains("--header"));
    CHECK(arraysIn("0,1\n0.5,0.5\n0.25,0.75").arrays[0].shape == ArrayShape{2, 2});

    const std::string pairs = "0,0,5\n0,1,8\n1,0,3\n1,1,9";
    CHECK_THROWS_WITH(arraysIn(pairs), Contains("--long"));
    CHECK(arraysIn(pairs, {.longForm = true}).arrays[0].values == std::vector<float>{5, 8, 3, 9});
}

TEST_CASE("An option that can't apply is an error", "[tables]") {
    CHECK_THROWS_WITH(arraysIn("[[1, 0]]", {.header = true}), Contains("--header doesn't apply"));
    CHECK_THROWS_WITH(arraysIn("{\"a\": [[1]]}", {.longForm = false}), Contains("--long doesn't apply"));
    CHECK_THROWS_WITH(arraysIn("query,key,weight\na,a,1", {.index = true}),
                      Contains("--index doesn't apply"));
    CHECK_THROWS_WITH(arraysIn("0.5,0.5\n1,0", {.longForm = true}), Contains("long table needs"));
    CHECK_THROWS_WITH(arraysIn("0.5,0.5", {.header = true}), Contains("one row"));
    CHECK_THROWS_WITH(arraysIn("0.5\n0.5", {.index = true}), Contains("one column"));
    CHECK_THROWS_WITH(arraysIn("a,0.5\nb,0.5", {.index = false}), Contains("“a”"));
}

TEST_CASE("No row or column is left out, or taken for labels, without a word", "[tables]") {
    const auto [text, told] = GENERATE(table<std::string, std::string>(
        {{"My title,,\n,a,b\na,0.5,0.5\nb,1,0", "Line 1 is left out: “My title”"},
         {",a,b\nx,0.5,0.5\ny,1,0\nz,,", "Line 4 is left out: “z”"},
         {",a,b\n,%,%\na,50,50", "Line 2 is left out"},
         {",a,b\na,0.5,0.5\nb,#DIV/0!,#DIV/0!", "#DIV/0! on line 3"},
         {",a,b,Sum\na,0.5,0.5,1\nb,1,0,1", "“Sum”, is a total"},
         {"0,1,2\n0.5,0.25,0.25", "Line 1 is taken for the keys' labels"},
         {"0,0.5,0.5\n1,0.25,0.75", "first column is taken"},
         {",a,b,note\na,0.5,0.5,ok\nb,0.25,0.75,ok", "last column has words, and is left out"},
         {"a,b,token\n0.5,0.5,a\n0.25,0.75,b", "read as the first"},
         {"0.5,0.5,\n1,0,", "Empty columns"},
         {"0.5,0.5\n,\n1,0", "left out: 1, from line 2"},
         {"0.5,0.5,0\n,,\n1,0,0", "read as missing numbers: 1, from line 2"},
         {"1,234;2,345", "1,234 is read as a decimal"},
         {"query,key,weight,note\na,a,1,fine", "left out: note"},
         {"Head 3\n[[1, 0]]", "Line 1 is left out"}}));
    CHECK_THAT(toldOf(arraysIn(text).account), Contains(told));
}

TEST_CASE("A plain table needs no account, and a row that is cut off is refused", "[tables]") {
    for (const char* name :
         {"plain.csv", "plain-header-index.csv", "named-header-index.csv", "stack-torch.txt"}) {
        const FileArrays file = readArrays(savedTables / name);
        CHECK(toldOf(file.account) + toldOf(file.warnings) == "");
    }
    for (const std::string last : {"b", "b,", "y,", "y,1"})
        CHECK_THROWS_WITH(arraysIn(",a,b\nx,0.5,0.5\n" + last), Contains("Line 3 has"));
    CHECK_THROWS_WITH(arraysIn(",a,b\nx,1\ny,0.5,0.5"), Contains("Line 2 has"));
    CHECK_THROWS_WITH(arraysIn("query,key,weight\na,a,0.5\na,b,0.5\nb,a"), Contains("Line 4 has"));
    CHECK_THAT(toldOf(arraysIn("1 0\n0.5 0.5\n\n1 0\n1 0").warnings), Contains("2 tables"));
}

TEST_CASE("A long table's gaps, clashes and numbering are told", "[tables]") {
    const FileArrays top = arraysIn("query,key,weight\na,b,0.5\nb,a,0.75\nb,b,0.125");
    CHECK(top.arrays[2].texts == std::vector<std::string>{"a", "b"});
    CHECK(std::isnan(top.arrays[0].values[0]));
    CHECK(top.arrays[0].values[2] == 0.75F);
    CHECK_THAT(toldOf(top.account), Contains("no line: 1"));
    CHECK_THAT(toldOf(arraysIn("layer,q,k,w\n9,a,a,1\n5,a,a,1").warnings), Contains("(5, 9)"));
    CHECK_THAT(toldOf(arraysIn("source,target,value\na,b,3\nb,a,4").warnings), Contains("“source” is taken"));
    CHECK_THROWS_WITH(arraysIn("q,k,w\n0,0,0.5\n0,1,0.5\n0,0,1"), Contains("Lines 2 and 4"));
    CHECK_THROWS_WITH(arraysIn("model,q,k,w\nx,a,a,0.5\nx,a,b,0.5\ny,a,a,1\ny,a,b,0"), Contains("“model”"));
    CHECK_THROWS_WITH(arraysIn("batch,q,k,w\n0,a,a,1\n1,b,b,1"), Contains("one sentence"));
    const FileArrays framed = arraysIn("query,,key,weight\na,,a,\na,,b,0.5\nTotal,,,0.5");
    CHECK(framed.arrays[0].shape == ArrayShape{1, 2});
    CHECK(std::isnan(framed.arrays[0].values[0]));
    CHECK_THAT(toldOf(framed.account), Contains("Line 4 is left out"));
    CHECK_THROWS_WITH(arraysIn("query,key,weight\na,a,about 1\na,b,0.5"), Contains("Line 2 has “about 1”"));
    CHECK_THROWS_WITH(arraysIn("head,query,0,1\n0,0,0.5,0.5\n0,1,1,0\n1,0,1,0\n1,1,1,0"),
                      Contains("first 2 columns"));
    // These are the tokens of a sentence.
    CHECK(arraysIn(",query,key,value\nquery,1,0,0\nkey,0,1,0").arrays[0].shape == ArrayShape{2, 3});
    CHECK(arraysIn("go,from,here,to\n0.5,0,0.5,0\n1,0,0,0").arrays[0].shape == ArrayShape{2, 4});
}

TEST_CASE("A preview marks labels, and shows a file that can't be opened yet", "[tables]") {
    using enum TextPreview::Part;
    const TextPreview asked = previewArrays(savedTables / "counts-header.csv", {});
    CHECK(asked.fault);
    CHECK(asked.lines.at(0).cells.at(0).part == Number);
    const TextPreview axes = previewArrays(savedTables / "named-axes-printed.txt", {});
    CHECK(!axes.fault);
    CHECK(axes.lines.at(0).cells.at(1).part == Label);
    CHECK(axes.lines.at(1).cells.at(0).part == LeftOut);
    CHECK(axes.lines.at(2).cells.at(0).part == Label);
    CHECK(axes.lines.at(2).cells.at(1).part == Number);
}

TEST_CASE("A damaged table is refused with an Error, or fills its shape and fits its labels", "[tables]") {
    std::vector<std::filesystem::path> paths = tablesNamed("");
    std::ranges::sort(paths);
    const std::vector<std::string> slips = {"",   ",", "\n", " ", "[",   "]",      "(",
                                            "\"", "0", "1",  "x", "nan", "\n,,\n", "# "};
    std::mt19937 random(7);
    const auto answer = [&] { return random() % 4 == 0 ? std::optional(random() % 2 == 0) : std::nullopt; };
    for (std::size_t round = 0; round < 20000; ++round) {
        std::string text = readFile(paths[round % paths.size()]).substr(0, 1 + random() % 400);
        for (auto left = random() % 5; left > 0; --left) {
            const std::size_t at = random() % (text.size() + 1);
            const std::size_t length = random() % 8;
            text.replace(at, length, slips[random() % slips.size()]);
        }
        CAPTURE(text);
        try {
            const FileArrays file =
                arraysIn(text, {.header = answer(), .index = answer(), .longForm = answer()});
            const ArrayShape& shape = file.arrays.at(0).shape;
            REQUIRE(file.arrays[0].values.size() == valueCount(shape));
            for (const NamedArray& labels : file.arrays)
                if (!labels.texts.empty())
                    REQUIRE(labels.texts.size() == shape[shape.size() - (labels.name == "keys" ? 1 : 2)]);
        } catch (const Error&) {
            continue;
        }
    }
}
