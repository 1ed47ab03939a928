#include "core/formats/arrays/encoding.h"
#include "core/formats/arrays/table.h"
#include "core/formats/arrays/text_preview.h"
#include "core/formats/arrays/write.h"
#include "core/formats/attend_file.h"
#include "core/formats/imported/imported.h"
#include "core/formats/trace_file.h"
#include "core/trace/analysis.h"
#include "tests/fuzz/target.h"

namespace attnlab::fuzz {
namespace {

bool sameNumbers(const Matrix& a, const Matrix& b) {
    return a.rows() == b.rows() && a.cols() == b.cols() &&
           std::equal(a.data(), a.data() + a.size(), b.data(),
                      [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

void requireSameHeads(const Trace& trace, const Trace& copy) {
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross}) {
        require(headsOf(trace, kind) == headsOf(copy, kind), "a copy has the same heads");
        for (const Head head : headsOf(trace, kind)) {
            const Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
            require(weights.rows() == std::ssize(trace.queries(kind)) &&
                        weights.cols() == std::ssize(trace.keys(kind)),
                    "each row and column has a label");
            require(sameNumbers(weights, copy.matrix(siteOf(head, Stage::Weights))),
                    "a copy has the same numbers");
        }
    }
}

/// Shows all that the file offers, and the same from the copy that a lecture would hold.
void showAndEmbed(const ImportedAttention& attention) {
    for (const std::string& name : attention.arrays()) {
        const ImportChoice choice{name, attention.option({name}).batches - 1};
        const TracePtr trace = traceOf(attention, choice);
        std::vector<Head> heads;
        for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
            std::ranges::copy(headsOf(*trace, kind), std::back_inserter(heads));
        // Damage to an archive's numbers shows only now, when they are read.
        const std::string saved = savedJson(attention.run(choice), heads);
        requireSameHeads(*trace, *mustWork([&] { return traceOf(ImportedAttention::fromJson(saved)); }));
    }
}

/// A change inside an archive rarely gets past its checksum, so several arrays also come end to end.
void runNpy(std::string_view input) {
    if (!input.starts_with(npyMagic))
        return showAndEmbed(readAttention(asFile("input.npz", input)));
    std::vector<NamedArray> arrays;
    for (const char* name : {"cross_weights", "tokens", "cross_scores", "cross_keys", "a_0", "a_1"}) {
        if (input.empty())
            break;
        arrays.push_back(parseNpy(input, name));
        input.remove_prefix(std::min(input.find(npyMagic, 1), input.size()));
    }
    showAndEmbed(ImportedAttention({std::move(arrays)}));
}

Inputs npySeeds() {
    Inputs seeds = filesIn("tests/fixtures/arrays", ".npy");
    for (const std::string& archive : filesIn("tests/fixtures/arrays", ".npz"))
        seeds.push_back(archive);
    const std::string matrix = toNpy(Matrix::Identity(2, 2));
    const std::string tokens = toNpy(textArray("", {"猫", "sat"}));
    seeds.push_back(matrix + tokens + matrix + tokens + matrix + matrix);
    return seeds;
}

/// An export has labels on both sides. With blank ones, or a last one long enough to say “Total”, it is
/// ambiguous.
bool areClearLabels(const std::vector<std::string>& labels) {
    return !labels.empty() && std::ranges::count(labels, "") == 0 &&
           (labels.size() < 3 || labels.back().size() < 2);
}

void runTable(std::string_view input) {
    // The length picks the options, so that the seeds stay plain files.
    const auto answer = [&](std::size_t unit) {
        const std::size_t choice = input.size() / unit % 8;
        return choice < 2 ? std::optional(choice == 1) : std::nullopt;
    };
    const TextOptions options{.header = answer(1), .index = answer(3), .longForm = answer(5)};
    previewArrays(asFile("input.csv", input), options);
    for (const NamedArray& array : parseTextArrays(input, "input.csv").arrays)
        require(array.values.size() + array.texts.size() == valueCount(array.shape),
                "an array fills its shape");
    const NumberTable read = parsePastedMatrix(decodedText(input));
    require(read.values.size() > 0, "a table has numbers");
    const Matrix values = read.values.unaryExpr(&narrowed);
    const std::string csv = mustWork([&] { return toCsv(values, read.rowLabels, read.columnLabels); });
    if (!areClearLabels(read.rowLabels) || !areClearLabels(read.columnLabels) || values.hasNaN())
        return;
    const NumberTable again = mustWork([&] { return parseTable(decodedText(csv)); });
    require(sameNumbers(again.values.unaryExpr(&narrowed), values), "an exported table reads back");
}

Inputs tableSeeds() {
    Inputs seeds = filesIn("tests/fuzz/seeds/table");
    for (const char* ending : {".csv", ".txt"})
        for (const std::string& file : filesIn("tests/fixtures/tables", ending))
            seeds.push_back(file);
    return seeds;
}

void runAttend(std::string_view input) {
    const AttendInput parsed = parseAttendInput(input);
    require(mustWork([&] { return parseAttendInput(toJson(parsed)); }) == parsed, "a saved file reads back");
    attendResultJson(parsed);
    const TracePtr trace = traceOf(parsed);
    for (const Head head : headsOf(*trace, Kind::Encoder)) {
        const Matrix weights = trace->matrix(siteOf(head, Stage::Weights));
        for (Eigen::Index row = 0; row < weights.rows(); ++row)
            require(std::abs(weights.row(row).sum() - 1) < 1e-3, "weights sum to 1");
    }
    mustWork([&] { return traceJson(*trace); });
}

} // namespace

const Target npy{"npy", runNpy, npySeeds};
const Target safetensors{
    "safetensors",
    [](std::string_view input) { showAndEmbed(readAttention(asFile("input.safetensors", input))); },
    [] { return filesIn("tests/fixtures/arrays", ".safetensors"); }};
const Target table{"table", runTable, tableSeeds};
const Target json{"json",
                  [](std::string_view input) { showAndEmbed(readAttention(asFile("input.json", input))); },
                  [] { return filesIn("tests/fuzz/seeds/json"); }};
const Target attend{"attend", runAttend, [] { return filesIn("tests/fuzz/seeds/attend"); }};

} // namespace attnlab::fuzz
