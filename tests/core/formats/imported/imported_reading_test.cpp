#include "core/formats/arrays/items.h"
#include "core/formats/arrays/npy.h"
#include "core/formats/arrays/zip.h"
#include "core/formats/imported/checks.h"
#include "core/formats/imported/imported.h"
#include "core/formats/imported/tokens.h"
#include "core/formats/imported/trace.h"
#include "core/io/files.h"
#include "tests/core/model_support.h"

#include <atomic>
#include <fstream>
#include <numeric>

namespace attnlab {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

/// Each number is its own place.
NamedArray countingArray(const std::string& name, const ArrayShape& shape) {
    NamedArray array{name, shape, std::vector<float>(valueCount(shape))};
    std::iota(array.values.begin(), array.values.end(), 0.0F);
    return array;
}

ImportedAttention attentionAmong(std::vector<NamedArray> arrays) {
    return ImportedAttention(FileArrays{std::move(arrays)});
}

Texts labelsShownFor(const Texts& raw) {
    Texts shown;
    for (const Token& token : tokensOfLabels(raw))
        shown.push_back(token.text);
    return shown;
}

/// Counts the bytes that are read of it.
struct MeteredBytes final : Bytes {
    explicit MeteredBytes(std::string content) : bytes(std::move(content)) {}

    std::size_t size() const override { return bytes.size(); }
    void read(std::size_t offset, std::span<char> out) const override {
        count += bytes.copy(out.data(), out.size(), offset);
    }

    std::string bytes;
    mutable std::atomic<std::size_t> count = 0;
};

} // namespace

TEST_CASE("Axes can come in any order", "[imported]") {
    const ArrayShape sizeOf{2, 3, 4, 5, 6};
    const ArrayShape wanted{1, 2, 3, 4, 1}; // A place on each axis.
    REQUIRE(possibleAxes(5).size() == 120);
    for (const AxisOrder& order : possibleAxes(5)) {
        CAPTURE(axesText(order));
        ArrayShape shape;
        std::size_t place = 0;
        for (const ArrayAxis axis : order) {
            shape.push_back(sizeOf[static_cast<std::size_t>(axis)]);
            place = place * shape.back() + wanted[static_cast<std::size_t>(axis)];
        }
        const ImportedAttention attention(npzArrays(heldBytes(toNpz({countingArray("a", shape)}))));
        const Matrix head = traceOf(attention, {.batch = 2, .axes = axesFromText(axesText(order))})
                                ->matrix({Kind::Cross, Stage::Weights, 1, 3});
        REQUIRE(head.rows() == 5);
        REQUIRE(head(4, 1) == static_cast<float>(place));
    }
}

TEST_CASE("Axes that don't fit are refused with the cause", "[imported]") {
    const ImportedAttention attention = attentionAmong({countingArray("a", {2, 3, 3})});
    const auto with = [&](const char* axes) { return attention.run({.axes = axesFromText(axes)}); };
    CHECK_THROWS_WITH(with("query,key"), Contains("has 3 axes, but 2"));
    CHECK_THROWS_WITH(with("head,row,key"), Contains("no axis “row”"));
    CHECK_THROWS_WITH(with("head,query,key,"), Contains("no axis “”"));
    CHECK_THROWS_WITH(with("key,query,key"), Contains("twice"));
    CHECK_THROWS_WITH(with("layer,head,key"), Contains("must include query"));
    CHECK(with("").axesAssumed);
    CHECK_FALSE(with("head, query, key").axesAssumed);
}

TEST_CASE("Stacked arrays take the axes of one, and rows of tokens show a batch", "[imported]") {
    const ImportedAttention layers =
        attentionAmong({countingArray("arr_0", {2, 3, 3}), countingArray("arr_1", {2, 3, 3})});
    const TracePtr trace = traceOf(layers, {.batch = 1, .axes = axesFromText("batch,key,query")});
    CHECK(trace->matrix({Kind::Encoder, Stage::Weights, 1, 0})(0, 2) == 9 + 2 * 3);

    const ImportedAttention sentences =
        attentionAmong({countingArray("a", {2, 3, 2, 2}),
                        {.name = "tokens", .shape = {2, 2}, .texts = {"a", "b", "c", "d"}}});
    CHECK(axesText(sentences.option().axes) == "batch,head,query,key");
    CHECK(traceOf(sentences, {.batch = 1})->keys(Kind::Encoder)[0].text == "c");
}

TEST_CASE("Entries that can't be read are left out and named, unless they are the attention", "[imported]") {
    const ImportedAttention npz = readAttention("tests/fixtures/arrays/extras.npz");
    CHECK(traceOf(npz)->matrix({})(2, 2) == 1);
    CHECK_THAT(npz.account().at(0).english(), Contains("layer, day, z"));
    CHECK_THROWS_WITH(npz.run({"layer"}), Contains("pickled"));
    CHECK_THROWS_WITH(readAttention("tests/fixtures/arrays/pickled.npz"), Contains("attention is pickled"));

    const ImportedAttention tensors = readAttention("tests/fixtures/arrays/extras.safetensors");
    CHECK(traceOf(tensors)->matrix({})(2, 2) == 1);
    CHECK_THAT(tensors.account().at(0).english(), Contains("cache"));
    for (const int layer : {0, 1, 2}) // u16, u32 and u64 stack.
        CHECK(traceOf(tensors, {"u*"})->matrix({.layer = layer}) == Matrix{{1, 32768}, {3, 4}});
    CHECK_THROWS_WITH(npzArrays(heldBytes(zipArchive({{"[Content_Types].xml", "<a/>"}}))), Contains("CSV"));
}

TEST_CASE("A tokenizer's raw pieces become labels, and other labels stay", "[imported]") {
    CHECK(labelsShownFor({"C", "af", "Ã©", "Ġ", "Ġé", "Ń", "ĳ", "Ċ", "<|endoftext|>"}) ==
          Texts{"C", "af", "é", "·", "·魑(1/3)", "魑(2/3)", "魑(3/3)", "↵", "<|endoftext|>"});
    CHECK(labelsShownFor({"æĪ", "ĳ"}) == Texts{"我(1/2)", "我(2/2)"});
    CHECK(labelsShownFor({"a", "Ġé", "Ń"}) == Texts{"a", "·⟨E9⟩", "⟨AD⟩"});
    CHECK(labelsShownFor({"<s>", "▁cré", "é", "<0x0A>"}) == Texts{"<s>", "·cré", "é", "↵"});
    const Texts ordinary = GENERATE(Texts{"il", "a", "créé"}, Texts{"CAFÉ", "»"}, Texts{"Ġorġ", "jiekol"},
                                    Texts{"Ġanni", "café"}, Texts{"New York", "我"}, Texts{"The", "·cat"});
    CHECK(labelsShownFor(ordinary) == ordinary);
}

TEST_CASE("The steps of generate() make one triangle", "[imported]") {
    const ImportedAttention attention = readAttention("tests/fixtures/arrays/steps.npz");
    const TracePtr trace = traceOf(attention);
    const Matrix ramp = Vector::LinSpaced(25, 75, 99).reshaped<Eigen::RowMajor>(5, 5) / 8;
    CHECK(trace->matrix({Kind::Decoder, Stage::Weights, 1, 1}) ==
          Matrix(ramp.triangularView<Eigen::Lower>()));
    CHECK(trace->keys(Kind::Decoder).back().text == "e");
    CHECK(attention.arrays().size() == 4);
}

TEST_CASE("A kind is known from a name, a triangle or the user, and otherwise only assumed", "[imported]") {
    const auto named = [](const char* name, std::vector<float> values) {
        return attentionAmong({{name, {2, 2}, std::move(values)}});
    };
    const ImportedAttention triangle = named("a", {1, 0, 0.5, 0.5});
    CHECK(traceOf(triangle)->layers(Kind::Decoder) == 1);
    CHECK(traceOf(triangle)->knowsKind(Kind::Decoder));
    CHECK(traceOf(triangle, {.kind = Kind::Encoder})->matrix({})(1, 0) == 0.5);
    CHECK(traceOf(named("encoder", {1, 0, 0.5, 0.5}))->layers(Kind::Encoder) == 1);
    CHECK(traceOf(named("encoder", {1, 0, 0.5, 0.5}))->knowsKind(Kind::Encoder));
    CHECK_FALSE(traceOf(named("a", {1, 0, 0, 1}))->knowsKind(Kind::Encoder));
    CHECK_FALSE(traceOf(attentionAmong({countingArray("a", {2, 3})}))->knowsKind(Kind::Cross));
}

TEST_CASE("A finite mask is one that lies far below the other scores", "[imported]") {
    for (const float mask : {-9984.0F, -1e4F, -65504.0F, -1e9F, -3.4e38F}) {
        const ImportedRun run = attentionAmong({{"a", {2, 2}, {-4, mask, 3, 0.5}}}).run();
        CHECK(ImportedTrace(run, {.asScores = true}).matrix({Kind::Decoder, Stage::Scores}) ==
              Matrix{{-4, -INFINITY}, {3, 0.5}});
        CHECK_FALSE(ImportedTrace(run).has({Kind::Decoder, Stage::Scores}));
    }
    CHECK(finiteMaskIn(Matrix{{-20000, -1e9}, {8000, -INFINITY}}) == -1e9F);
    CHECK_FALSE(finiteMaskIn(Matrix{{-20000, -8000}, {8000, -INFINITY}}));
    CHECK_FALSE(finiteMaskIn(Matrix{{-1e9, -1e9}}));
}

TEST_CASE("One head of a large array is read without the others", "[imported]") {
    const auto bytes = std::make_shared<MeteredBytes>(toNpy(countingArray("", {5, 4, 512, 512})));
    const TracePtr trace = traceOf(attentionAmong({npyArray(bytes, "a")}));
    constexpr std::size_t head = 512 * 512;
    CHECK(trace->matrix({Kind::Encoder, Stage::Weights, 3, 2})(1, 1) == 14 * head + 513);
    CHECK(bytes->count < sizeof(float) * head * 11 / 10);
}

TEST_CASE("Long runs of short items read as single ones do", "[imported]") {
    const auto [kind, size, bigEndian] = GENERATE(table<char, std::size_t, bool>(
        {{'f', 2, false}, {'f', 2, true}, {'B', 2, false}, {'i', 2, true}, {'i', 1, false}}));
    std::vector<float> run(300'000);
    std::string bytes;
    for (std::size_t i = 0; i < run.size() * size; ++i)
        bytes += static_cast<char>(i % 123 + i % 7 / 6 * 128); // Never NaN, and sometimes negative.
    ArrayAllowance allowance;
    const NumbersPtr numbers =
        arrayIn(heldBytes(bytes), {kind, size, bigEndian, false, {run.size()}}, "a", allowance).source;
    numbers->read(0, 1, run);
    for (std::size_t i = 0; i < run.size(); i += 997) {
        float single = 0;
        numbers->read(i, 1, {&single, 1});
        REQUIRE(run[i] == single);
    }
}

TEST_CASE("A file that changes while it is open gives its old numbers or an error", "[imported]") {
    const test::ScratchFolder folder;
    const std::filesystem::path path = folder / "a.npy";
    const Site last{Kind::Encoder, Stage::Weights, 0, 8};
    writeFile(path, toNpy(countingArray("", {9, 2, 2})));
    const TracePtr small = traceOf(readAttention(path));
    writeFile(path, toNpy(countingArray("", {9, 1024, 1024})));
    CHECK(small->matrix(last)(0, 0) == 32);

    const auto written = last_write_time(path) - std::chrono::minutes(1);
    last_write_time(path, written);
    const TracePtr large = traceOf(readAttention(path));
    CHECK(large->matrix(last)(0, 0) == 8 << 20);
    SECTION("cut short") {
        resize_file(path, 1000);
    }
    SECTION("rewritten") {
        std::fstream(path, std::ios::in | std::ios::out).seekp(-4, std::ios::end) << "1234";
    }
    SECTION("replaced") {
        writeFile(path, readFile(path));
    }
    CHECK_THROWS_WITH(large->matrix(last), Contains("a.npy has changed"));
}

} // namespace attnlab
