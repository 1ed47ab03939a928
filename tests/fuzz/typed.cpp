#include "core/formats/arrays/table.h"
#include "tests/fuzz/target.h"
#include "ui/exercises/marking.h"
#include "ui/export/picture.h"
#include "ui/sandbox/matrices.h"
#include "ui/scene/head_lists.h"
#include "ui/scene/token_lists.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace attnlab::fuzz {
namespace {

constexpr int tokenCount = 12;

void readAsHeads(const QString& value) {
    const std::vector<Head> heads = headsFromText(value, Kind::Cross);
    require(mustWork([&] { return headsFromText(headsText(heads, Kind::Encoder), Kind::Encoder); }) == heads,
            "a list of heads reads back");
}

void requireToken(int index) {
    require(index >= 0 && index < tokenCount, "a token is there");
}

void readAsTokens(const QString& value) {
    const std::vector<int> tokens = tokensFromText(value, tokenCount, "--hide");
    std::ranges::for_each(tokens, requireToken);
    require(!tokens.empty() && std::set(tokens.begin(), tokens.end()).size() == tokens.size(),
            "each token comes once");
}

void readAsPin(const QString& value) {
    requireToken(pinnedCellFromText(value, tokenCount).first);
}

void readAsWidth(const QString& value) {
    PictureOptions options;
    options.setWidth(value);
    require(options.width >= 0, "a width is a length");
}

/// Two readers, written apart: the Sandbox's and the exercises'.
void readAsNumber(const QString& value) {
    for (const bool isCount : {false, true})
        require(std::isfinite(exercises::readTyped(value, isCount).value_or(0)), "an answer is finite");
    const std::optional<double> answer = exercises::readTyped(value, false);
    const double number = parseNumber(value);
    require(std::abs(number) <= 1e6, "a number is in range");
    require(!answer || std::abs(*answer - number) <= 1e-9 * std::abs(number), "a number has one meaning");
}

void runTyped(std::string_view input) {
    const QString value = textOfBytes(input);
    int readings = 0;
    for (const auto read : {readAsHeads, readAsTokens, readAsPin, readAsWidth, readAsNumber})
        readings += accepts([&] { read(value); }) ? 1 : 0;
    if (readings == 0)
        throw Error("It is no value.");
}

/// The first three bytes pick the preset, the matrix and the cell, and the rest is on the clipboard.
void runCells(std::string_view input) {
    if (input.size() < 3)
        return;
    const auto choice = [&](int at, qsizetype count) {
        return static_cast<unsigned char>(input[at]) % count;
    };
    const QList<sandbox::Preset> presets = sandbox::presets();
    AttendInput matrices = parseAttendInput(presets[choice(0, presets.size())].json);
    QList<sandbox::MatrixSlot> shown = sandbox::matrixSlots();
    shown.removeIf([&](const sandbox::MatrixSlot& slot) { return (matrices.*slot.matrix).size() == 0; });
    const sandbox::MatrixSlot slot = shown[choice(1, shown.size())];
    const auto row = static_cast<int>(choice(2, (matrices.*slot.matrix).rows()));
    const auto column = static_cast<int>(choice(2, 256) / 16 % (matrices.*slot.matrix).cols());
    const PreciseMatrix block = parsePastedMatrix(textOfBytes(input.substr(3)).toStdString()).values;
    sandbox::paste(matrices, slot, row, column, block);
    Scene edited;
    sandbox::open(matrices)(edited);
    const AttendInput kept = mustWork([&] { return sandbox::inputOf(edited); });
    require((kept.*slot.matrix).block(row, column, block.rows(), block.cols()) == block,
            "what is pasted is kept");
}

Inputs cellSeeds() {
    Inputs seeds;
    for (const char* block : {"7", "1\t2\n3\t4\n", "0,5;1e3;−2", "[[1, 0], [0, 1]]", ",x\na,1\nb,2\n"})
        seeds.push_back(std::string(3, static_cast<char>(seeds.size())) + block);
    return seeds;
}

} // namespace

const Target typedValue{"typed", runTyped, [] { return linesOfFile("tests/fuzz/seeds/typed.txt"); }};
const Target pastedCells{"cells", runCells, cellSeeds};

} // namespace attnlab::fuzz
