// One test for each row of the table of limits in docs/formats.md that core enforces.

#include "core/formats/arrays/cells.h"
#include "core/formats/arrays/json_arrays.h"
#include "core/formats/arrays/write.h"
#include "core/formats/attend_file.h"
#include "core/formats/imported/imported.h"
#include "core/formats/imported/trace.h"
#include "core/formats/trace_file.h"
#include "core/io/files.h"
#include "core/math/positions.h"
#include "core/text/pretrained/load.h"
#include "tests/core/model_support.h"

namespace attnlab {
namespace {

using Catch::Contains;

std::string repeatedText(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i)
        all += text;
    return all;
}

/// Takes no room on a disk that allows holes.
std::filesystem::path sparseFile(const std::filesystem::path& path, std::uintmax_t bytes) {
    writeFile(path, "");
    resize_file(path, bytes);
    return path;
}

TracePtr traceOfZeros(const ArrayShape& shape) {
    return traceOf(ImportedAttention(FileArrays{{{"a", shape, std::vector<float>(valueCount(shape))}}}));
}

} // namespace

TEST_CASE("A file past its size is refused unread", "[limits]") {
    const test::ScratchFolder folder;
    constexpr std::uintmax_t mebibyte = 1 << 20;
    for (const char* name : {"a.npy", "a.npz"})
        CHECK_THROWS_WITH(readArrays(sparseFile(folder / name, 2048 * mebibyte + 1)),
                          Contains("larger than 2048 MiB"));
    for (const char* name : {"a.csv", "config.json", "tokenizer.json"})
        CHECK_THROWS_WITH(readArrays(sparseFile(folder / name, 256 * mebibyte + 1)),
                          Contains("larger than 256 MiB"));
    CHECK_THROWS_WITH(readTokens(folder / "a.csv"), Contains("larger than 256 MiB"));
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("config.json is larger than 256 MiB"));
    CHECK_THROWS_WITH(loadPretrainedTokenizer(folder.path()),
                      Contains("tokenizer.json is larger than 256 MiB"));

    writeFile(folder / "five", "12345");
    CHECK(readFile(folder / "five", 5) == "12345");
    CHECK_THROWS_WITH(readFile(folder / "five", 4), Contains("larger than"));
    if (std::filesystem::exists("/dev/zero"))
        CHECK_THROWS_WITH(readFile("/dev/zero", mebibyte), Contains("larger than 1 MiB"));
}

TEST_CASE("An archive is refused by the size it claims, and can't unpack to more", "[limits]") {
    const auto claiming = [](std::uint32_t bytes) {
        std::string archive = zipArchive({{"a.npy", std::string(100'000, '0')}});
        constexpr std::size_t sizeInDirectory = 24;
        for (std::size_t i = 0; i < 4; ++i)
            archive[archive.rfind("PK\1\2") + sizeInDirectory + i] = static_cast<char>(bytes >> 8 * i);
        return archive;
    };
    CHECK(zipEntries(claiming(100'000)).size() == 1);
    CHECK_THROWS_WITH(zipEntries(claiming((1U << 31) + 1)), Contains("limit of 2048 MiB"));
    CHECK_THROWS_WITH(zipEntries(claiming(99'999)), Contains("damaged"));
}

TEST_CASE("A file's numbers, texts and arrays are counted before they are made", "[limits]") {
    const auto header = [](std::size_t count) { return toNpy(NamedArray{.shape = {count}}); };
    CHECK_THROWS_WITH(parseNpy(header(536'870'912), "a"), Contains("cut off"));
    CHECK_THROWS_WITH(parseNpy(header(536'870'913), "a"), Contains("536870912 numbers"));
    CHECK_THROWS_WITH(npzArrays(heldBytes(zipArchive(
                          {{"a.npy", toNpy(Matrix::Zero(1, 1))}, {"b.npy", header(536'870'912)}}))),
                      Contains("536870912 numbers"));
    CHECK_THROWS_WITH(parseNpy(toNpy(NamedArray{.shape = {1'048'577}, .texts = {"a"}}), "a"),
                      Contains("1048576 texts"));
    CHECK(parseJsonArrays("[{}" + repeatedText(",[1]", 4096) + "]", "a").size() == 4096);
    CHECK_THROWS_WITH(parseJsonArrays("[{}" + repeatedText(",[1]", 4097) + "]", "a"),
                      Contains("4096 arrays"));

    const test::ScratchFolder folder;
    writeFile(folder / "tokens.txt", repeatedText("a\n", 1'048'577));
    CHECK_THROWS_WITH(readTokens(folder / "tokens.txt"), Contains("1048576 tokens"));
}

TEST_CASE("Imported attention has at most 16384 tokens and heads", "[limits]") {
    CHECK(traceOfZeros({1, 16384})->keys(Kind::Cross).size() == 16384);
    CHECK_THROWS_WITH(traceOfZeros({1, 16385}), Contains("16384 tokens"));
    CHECK(traceOfZeros({128, 128, 1, 1})->heads(Kind::Encoder) == 128);
    CHECK_THROWS_WITH(traceOfZeros({5, 3277, 1, 1}), Contains("16384 heads"));
    // The heads that a trace leaves out are filled in, so a short file could ask for gigabytes.
    CHECK_THROWS_WITH(parseJsonArrays(R"([{"layer": 4, "head": 3276, "weights": [[1]]}])", "a"),
                      Contains("16384 heads"));
}

TEST_CASE("A table has at most 4097 × 4097 cells", "[limits]") {
    CHECK_THROWS_WITH(splitTable(repeatedText("1" + std::string(4096, '\t') + "\n", 4097) + "1"),
                      Contains("16785409 cells"));
}

TEST_CASE("JSON nests 1024 levels deep, whatever its comments hold", "[limits]") {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '[') + "1" + std::string(depth, ']');
    };
    CHECK(parseJsonArrays(nested(1024), "a")[0].shape.size() == 1024);
    for (const std::string& text : {nested(1025), "/* \" */" + nested(100'000),
                                    "// " + std::string(100'000, ']') + "\n" + nested(100'000)})
        CHECK_THROWS_WITH(parseJsonArrays(text, "a"), Contains("nested more than 1024"));
    CHECK_THROWS_WITH(parseAttendInput("{\"Q\":" + nested(1024) + "}"), Contains("nested more than 1024"));

    const test::ScratchFolder folder;
    writeFile(folder / "tokenizer.json", "{\"a\":" + nested(1024) + "}");
    CHECK_THROWS_WITH(loadPretrainedTokenizer(folder.path()), Contains("nested more than 1024"));
}

TEST_CASE("Small matrices can't ask attend for large ones", "[limits]") {
    const auto ones = [](int rows, int columns) { return PreciseMatrix::Ones(rows, columns); };
    CHECK_THROWS_WITH(attendResultJson({ones(8193, 1), ones(1, 1), ones(1, 1)}), Contains("8192 rows"));
    CHECK_THROWS_WITH(attendResultJson({ones(4097, 1), ones(4096, 1), ones(4096, 1)}),
                      Contains("16777216 weights"));
    CHECK_THROWS_WITH(attendResultJson({ones(2049, 1), ones(1, 1), ones(1, 8192)}),
                      Contains("Z is 2049 × 8192"));
    CHECK_THROWS_WITH(
        attendResultJson({.Q = ones(2049, 1), .K = ones(1, 1), .V = ones(1, 1), .Wo = ones(1, 8192)}),
        Contains("Z·Wo is 2049 × 8192"));
    CHECK_THROWS_WITH(
        attendResultJson({.X = ones(2049, 1), .Wq = ones(1, 8192), .Wk = ones(1, 8192), .Wv = ones(1, 1)}),
        Contains("X·Wq is 2049 × 8192"));
    CHECK_THROWS_WITH(sinusoidalPositions(8'388'609, 2, 10000), Contains("16777216"));
}

TEST_CASE("A model's text, sizes and vocabulary are limited", "[limits]") {
    const ModelPtr bundled = test::modelNamed("en-fr-seq2seq");
    CHECK(bundled->run({.text = repeatedText("a ", 63), .generate = 1})->queries(Kind::Encoder).size() == 64);
    CHECK_THROWS_WITH(bundled->run({.text = repeatedText("a ", 64)}), Contains("at most 64"));
    CHECK_THROWS_WITH(bundled->run({.text = std::string(1'048'577, 'a')}), Contains("limit is 1048576"));

    const test::ScratchFolder folder("llama");
    const auto loadedWith = [&](const char* key, long long value) {
        nlohmann::json config = test::readJson(test::folderOf("llama") / "config.json");
        config[key] = value;
        writeFile(folder / "config.json", config.dump());
        return loadModel(folder.path());
    };
    CHECK(loadedWith("max_position_embeddings", 16'777'216)->info().maxTokens == 2048);
    CHECK_THROWS_WITH(loadedWith("max_position_embeddings", 16'777'217), Contains("max_position_embeddings"));
    CHECK_THROWS_WITH(loadedWith("num_attention_heads", 1025), Contains("num_attention_heads"));
    CHECK_THROWS_WITH(loadedWith("head_dim", 16'385), Contains("head_dim"));
    CHECK_THROWS_WITH(loadedWith("num_hidden_layers", 16'777'216), Contains("lacks the tensor"));

    writeFile(folder / "tokenizer.json", R"({"model": {"vocab": {"a": 2097152}}})");
    CHECK_THROWS_WITH(loadPretrainedTokenizer(folder.path()), Contains("limit is 2097151"));
    remove(folder / "tokenizer.json");
    writeFile(folder / "vocab.txt", std::string(2'097'153, '\n'));
    CHECK_THROWS_WITH(loadPretrainedTokenizer(folder.path()), Contains("2097152 tokens"));
}

TEST_CASE("A checkpoint has at most two billion parameters", "[limits]") {
    const test::ScratchFolder folder;
    writeFile(folder / "config.json",
              R"({"model_type": "gpt2", "n_embd": 1000, "n_head": 1, "vocab_size": 2000001})");
    std::string header =
        R"({"wte.weight": {"dtype": "F16", "shape": [2000001, 1000], "data_offsets": [0, 4000002000]}})";
    header.resize(120, ' ');
    writeFile(folder / "model.safetensors", std::string("\x78\0\0\0\0\0\0\0", 8) + header);
    resize_file(folder / "model.safetensors", 128 + 4'000'002'000);
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("more than 2000000000 parameters"));
}

TEST_CASE("A trace as JSON has at most 2^27 weights", "[limits]") {
    const AttentionAxes axes("a", {2, 8193, 8192}, usualAxes(3));
    const ImportedStack stack{.axes = axes, .weights = heldNumbers({}), .labels = numberedLabels(axes)};
    CHECK_THROWS_WITH(traceJson(ImportedTrace({.stacks = {{Kind::Cross, stack}}})),
                      Contains("limited to 134217728"));
}

} // namespace attnlab
