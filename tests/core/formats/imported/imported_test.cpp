#include "core/formats/arrays/json_arrays.h"
#include "core/formats/arrays/write.h"
#include "core/formats/imported/checks.h"
#include "core/formats/imported/imported.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/trace/analysis.h"

#include <catch2/catch.hpp>

using namespace attnlab;
using Catch::Contains;

namespace {

const std::filesystem::path arrayFixtures = "tests/fixtures/arrays";

/// The fixtures count in eighths: this is their matrix number `index`.
Matrix rampMatrix(int index, int rows, int columns) {
    Matrix matrix(rows, columns);
    for (int i = 0; i < matrix.size(); ++i)
        matrix.data()[i] = static_cast<float>(index * matrix.size() + i) / 8;
    return matrix;
}

ImportedAttention attentionInJson(std::string_view text) {
    return ImportedAttention({parseJsonArrays(text, "a.json")});
}

ImportedAttention savedCopy(const ImportedAttention& attention, const ImportChoice& choice = {}) {
    std::vector<Head> heads;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
        std::ranges::copy(headsOf(*traceOf(attention, choice), kind), std::back_inserter(heads));
    return ImportedAttention::fromJson(savedJson(attention.run(choice), heads));
}

ImportedAttention attentionInNpz(const std::string& bytes) {
    return ImportedAttention(npzArrays(heldBytes(bytes)));
}

std::string joinedLabels(const std::vector<Token>& tokens) {
    std::string text;
    for (const Token& token : tokens)
        text += token.text + "|";
    return text;
}

constexpr std::string_view savedTrace =
    R"({"model": "m", "tokens": ["我", "⟨/s⟩"], "ids": [4, 2], "output": "i",
  "attention": [
    {"kind": "decoder", "layer": 0, "head": 0, "queries": ["⟨s⟩", "i"], "keys": ["⟨s⟩", "i"],
     "scores": [[3, null], [0, 0]], "weights": [[1, 0], [0.5, 0.5]]},
    {"kind": "cross", "layer": 1, "head": 0, "queries": ["⟨s⟩", "i"], "keys": ["我", "⟨/s⟩"],
     "weights": [[0.75, 0.25], [0, 1]]}]})";

} // namespace

TEST_CASE("NumPy's float types and orders all read alike", "[imported]") {
    const std::string name = GENERATE(as<std::string>{}, "f16-little", "f16-big", "f32-little", "f32-big",
                                      "f64-little", "f64-big", "fortran", "version-2");
    CAPTURE(name);
    const TracePtr trace = traceOf(readAttention(arrayFixtures / (name + ".npy")));
    REQUIRE(trace->layers(Kind::Cross) == 1);
    REQUIRE(trace->heads(Kind::Cross) == 2);
    CHECK(trace->matrix({Kind::Cross, Stage::Weights, 0, 1}) == rampMatrix(1, 3, 4));
    CHECK(joinedLabels(trace->queries(Kind::Cross)) == "0|1|2|");
    CHECK_FALSE(trace->has({Kind::Cross, Stage::Scores}));
}

TEST_CASE("Integers keep their sign", "[imported]") {
    CHECK(traceOf(readAttention(arrayFixtures / "signed.npy"))->matrix({}) == Matrix{{-2, 1}, {0, 300}});
}

TEST_CASE("Five axes are layers, batch, heads, queries and keys", "[imported]") {
    const ImportedAttention attention = readAttention(arrayFixtures / "batch.npy");
    CHECK(attention.option().batches == 3);
    const TracePtr trace = traceOf(attention, {.batch = 2});
    CHECK(trace->matrix({Kind::Encoder, Stage::Weights, 1, 0}) == rampMatrix((1 * 3 + 2) * 2, 2, 2));
    CHECK_THROWS_WITH(trace->matrix({Kind::Encoder, Stage::Weights, 2, 0}), Contains("no layer 2"));
    CHECK_THROWS_WITH(traceOf(attention, {.batch = 3}), Contains("no batch item 3"));
    CHECK_THROWS_WITH(traceOf(attentionInJson("[[[[[[1.0]]]]]]")), Contains("6 dimensions"));
    CHECK(traceOf(attentionInJson("[0.5, 0.25, 0.25]"))->matrix({Kind::Cross}).rows() == 1);
}

TEST_CASE("Numbered arrays stack in their numbers' order", "[imported]") {
    const TracePtr trace = traceOf(readAttention(arrayFixtures / "layers.npz"));
    REQUIRE(trace->layers(Kind::Encoder) == 11);
    for (int layer = 0; layer < 11; ++layer)
        CHECK(trace->matrix({Kind::Encoder, Stage::Weights, layer, 1}) == rampMatrix(2 * layer + 1, 2, 2));

    const TracePtr grid =
        traceOf(attentionInJson(R"({"l0h0": [[1.0]], "l0h1": [[2.0]], "l1h0": [[3.0]], "l1h1": [[4.0]]})"));
    CHECK(grid->matrix({Kind::Encoder, Stage::Weights, 1, 0})(0, 0) == 3);
}

TEST_CASE("Layers numbered from 1 in a safetensors file keep their names", "[imported]") {
    const ImportedAttention attention = readAttention(arrayFixtures / "layers.safetensors");
    const TracePtr trace = traceOf(attention);
    CHECK(trace->matrix({Kind::Cross, Stage::Weights, 1, 1}) == rampMatrix(3, 3, 4));
    CHECK(attention.run().stacks.at(Kind::Cross).namesInFile ==
          std::vector<std::string>{"layer.1", "layer.2"});
    CHECK(traceOf(readAttention(arrayFixtures / "bfloat16.safetensors"))->matrix({}) == rampMatrix(0, 3, 3));
}

TEST_CASE("An archive offers its arrays, with its tokens and without its ids", "[imported]") {
    const ImportedAttention attention = readAttention(arrayFixtures / "labelled.npz");
    CHECK(attention.arrays() == std::vector<std::string>{"attention", "rollout"});
    const TracePtr trace = traceOf(attention, {.array = "rollout"});
    CHECK(trace->matrix({}) == rampMatrix(0, 3, 3));
    CHECK(joinedLabels(trace->keys(Kind::Encoder)) == "[CLS]|猫🙂|[SEP]|");
    CHECK(trace->keys(Kind::Encoder)[0].special);
    CHECK_THROWS_WITH(traceOf(attention, {.array = "x"}), Contains("attention, rollout"));
}

TEST_CASE("A trace keeps its kinds, tokens and scores in every form", "[imported]") {
    const ImportedAttention original = attentionInJson(savedTrace);
    const TracePtr trace = GENERATE_COPY(traceOf(original), traceOf(savedCopy(original)),
                                         traceOf(attentionInNpz(traceNpz(*traceOf(original)))));
    CHECK(trace->layers(Kind::Encoder) == 0);
    CHECK(trace->output() == "i");
    CHECK(joinedLabels(trace->keys(Kind::Decoder)) == "⟨s⟩|i|");
    CHECK(joinedLabels(trace->queries(Kind::Cross)) == "⟨s⟩|i|");
    CHECK(joinedLabels(trace->keys(Kind::Cross)) == "我|⟨/s⟩|");
    CHECK(trace->matrix({Kind::Decoder, Stage::Scores}) == Matrix{{3, -INFINITY}, {0, 0}});
    CHECK(trace->matrix({Kind::Cross, Stage::Weights, 1, 0}) == Matrix{{0.75, 0.25}, {0, 1}});
    CHECK(trace->matrix({Kind::Cross, Stage::Weights, 0, 0}).array().isNaN().all());
}

TEST_CASE("Tokens go on the sides they fit", "[imported]") {
    const ImportedAttention wide = attentionInJson("[[0.5, 0.25, 0.25], [1, 0, 0]]");
    const TracePtr both = traceOf(wide, {.tokens = {"x", "y", "", "a", "b", "c"}});
    CHECK(joinedLabels(both->queries(Kind::Cross)) == "x|y|");
    CHECK(joinedLabels(both->keys(Kind::Cross)) == "a|b|c|");
    CHECK(joinedLabels(traceOf(wide, {.tokens = {"a", "b", "c"}})->queries(Kind::Cross)) == "0|1|");
    CHECK_THROWS_WITH(traceOf(wide, {.tokens = {"a"}}),
                      Contains("1 tokens") && Contains("2 queries and 3 keys"));

    const ImportedAttention square =
        attentionInJson(R"({"tokens": ["a", "b", "c"], "weights": [[1, 0], [0, 1]]})");
    CHECK_THROWS_WITH(traceOf(square), Contains("3 tokens") && Contains("over 2"));
    CHECK_THROWS_WITH(traceOf(square, {.tokens = {"a", "b", "c", "d"}}), Contains("4 tokens"));
    CHECK(joinedLabels(traceOf(square, {.tokens = {"a", "b", ""}})->keys(Kind::Encoder)) == "a|b|");
}

TEST_CASE("Odd weights are kept, and counted", "[imported]") {
    const Matrix odd = traceOf(attentionInJson("[[2, 1.5], [NaN, 1]]"))->matrix({});
    CHECK(odd(0, 0) == 2);
    WeightsTally tally;
    tally.add(odd);
    CHECK(std::tuple(tally.rowsOff, tally.rows, tally.furthestSum, tally.missing) ==
          std::tuple(1L, 2L, 3.5, 1L));
    CHECK_FALSE(tally.keysSeemFirst());
    WeightsTally rounded;
    rounded.add(Matrix{{0.33F, 0.33F, 0.33F}});
    CHECK(rounded.rowsOff == 0);
}

TEST_CASE("Unusable array files are refused with the cause", "[imported]") {
    CHECK_THROWS_WITH(readAttention(arrayFixtures / "ragged.npy"),
                      Contains("pickled") && Contains("numpy.save("));
    CHECK_THROWS_WITH(readAttention(arrayFixtures / "list.pkl"), Contains("pickled"));
    CHECK_THROWS_WITH(attentionInNpz(zipArchive({{"archive/data.pkl", "."}})), Contains("pickled"));
    CHECK_THROWS_WITH(readAttention(arrayFixtures / "complex.npy"), Contains("<c8"));
    CHECK_THROWS_WITH(parseNpy(toNpy(NamedArray{.shape = {1U << 20, 1U << 20}}), "x"), Contains("too large"));
    CHECK_THROWS_WITH(attentionInJson("[[1, 0], [1]]"), Contains("ragged"));
    CHECK_THROWS_WITH(attentionInJson("[[1, \"x\"]]"), Contains("\"x\" where a number"));
    CHECK_THROWS_WITH(attentionInJson("[[1, 0]"), Contains("not valid JSON"));
    CHECK_THROWS_WITH(attentionInJson("{\"a\": [[]]}"), Contains("no array"));
    CHECK_THROWS_WITH(attentionInJson(std::string(100000, '[')), Contains("nested"));
}

TEST_CASE("Whatever can be opened can be embedded in a lecture", "[imported]") {
    const auto [text, count] = GENERATE(table<std::string, std::size_t>(
        {{R"({"l0": [[1]], "l1": [[1]], "l2": [[1, 0, 0]], "l3": [[0, 1, 0]]})", 2},
         {R"({"a.b": [0.5], "a": {"b": [0.5]}, "\u0000\u0001": [0.5]})", 3},
         {R"({"l0": [[0.5]], "l00": [[0.5]], "l1": [[0.5]], "l01": [[0.5]]})", 4},
         {"[[18446744073709551615]]", 1}}));
    const ImportedAttention attention = attentionInJson(text);
    REQUIRE(attention.arrays().size() == count);
    for (const std::string& name : attention.arrays()) {
        const Site site{attention.run({name}).stacks.begin()->first};
        CHECK(traceOf(savedCopy(attention, {name}))->matrix(site) ==
              traceOf(attention, {name})->matrix(site));
    }
}

TEST_CASE("A NumPy file that is cut anywhere is refused", "[imported]") {
    const std::string single = readFile(arrayFixtures / "f32-big.npy");
    for (std::size_t size = 0; size < single.size(); ++size)
        REQUIRE_THROWS_AS(parseNpy(single.substr(0, size), "x"), Error);
    const std::string archive = readFile(arrayFixtures / "labelled.npz");
    for (std::size_t size = 1; size < archive.size(); ++size)
        REQUIRE_THROWS_AS(attentionInNpz(archive.substr(0, size)), Error);
}

TEST_CASE("A written array has NumPy's bytes", "[imported]") {
    const std::string numpys = readFile(arrayFixtures / "f32-little.npy");
    const std::string ours = toNpy(parseNpy(numpys, "x"));
    CHECK(ours.substr(0, 60) == numpys.substr(0, 60));
    CHECK(ours.substr(127) == numpys.substr(127));
}

TEST_CASE("Base64 matches RFC 4648's examples", "[imported]") {
    for (const auto& [bytes, text] :
         {std::pair("", ""), {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}}) {
        CHECK(toBase64(bytes) == text);
        CHECK(fromBase64(text) == bytes);
    }
}
