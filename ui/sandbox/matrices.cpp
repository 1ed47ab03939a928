#include "ui/sandbox/matrices.h"

#include "core/formats/attend_check.h"
#include "ui/library/json_file.h"
#include "ui/words/i18n.h"

#include <QJsonDocument>

namespace attnlab::sandbox {

AttendInput inputOf(const Scene& scene) {
    const auto* handMade = std::get_if<HandMade>(&scene.source);
    if (!handMade)
        return parseAttendInput(presets().first().json);
    return parseAttendInput(QJsonDocument(handMade->matrices).toJson(QJsonDocument::Compact).toStdString());
}

Edit open(const AttendInput& input) {
    const std::string json = toJson(input);
    parseAttendInput(json); // What can't be read back never enters the scene.
    return [matrices = parseJson(QByteArray::fromStdString(json)).object()](Scene& scene) {
        scene.setStep(stepId);
        scene.source = HandMade{matrices};
    };
}

Edit change(std::function<void(AttendInput&)> edit) {
    return [edit = std::move(edit)](Scene& scene) {
        AttendInput input = inputOf(scene);
        edit(input);
        const std::optional<Pin> pin = scene.pin;
        open(input)(scene);
        scene.pin = pin;
    };
}

QList<Preset> presets() {
    return {
        {i18n("Three tokens, by hand"),
         R"({"tokens": ["cats", "chase", "mice"], "X": [[1, 0, 1], [0, 2, 0], [1, 1, 0]],
                 "Wq": [[1, 0], [0, 1], [-1, 1]], "Wk": [[0, 1], [1, -1], [1, 1]], "Wv": [[1, 0], [0, 1], [2, -1]]})"},
        {i18n("A dictionary look-up"),
         R"({"tokens": ["a", "b", "c"], "Q": [[0, 6, 0], [0, 0, 6], [3, 3, 0]], "K": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
                 "V": [[10, 1], [20, 2], [30, 3]], "scaled": false})"},
        {i18n("A running mean"),
         R"({"Q": [[0], [0], [0], [0], [0]], "K": [[0], [0], [0], [0], [0]], "V": [[4], [8], [0], [12], [6]], "causal": true})"},
        {i18n("Two heads: previous and next"),
         R"({"tokens": ["one", "two", "three", "four"], "X": [[1, 0], [0, 1], [-1, 0], [0, -1]],
                 "Wq": [[0, -5, 0, 5], [5, 0, -5, 0]], "Wk": [[1, 0, 1, 0], [0, 1, 0, 1]],
                 "Wv": [[1, 0, 1, 0], [0, 1, 0, 1]], "heads": 2})"}};
}

const QList<MatrixSlot>& matrixSlots() {
    static const QList<MatrixSlot> all{
        {"X", &AttendInput::X, Queries, Width},    {"Wq", &AttendInput::Wq, Width, KeyWidth},
        {"Wk", &AttendInput::Wk, Width, KeyWidth}, {"Wv", &AttendInput::Wv, Width, ValueWidth},
        {"Q", &AttendInput::Q, Queries, KeyWidth}, {"K", &AttendInput::K, Keys, KeyWidth},
        {"V", &AttendInput::V, Keys, ValueWidth},  {"Wo", &AttendInput::Wo, ValueWidth, OutputWidth},
        {"bo", &AttendInput::bo, One, OutputWidth}};
    return all;
}

int lengthOf(const AttendInput& input, Dimension dimension) {
    for (const MatrixSlot& slot : matrixSlots()) {
        const PreciseMatrix& matrix = input.*slot.matrix;
        if (matrix.size() > 0 && (slot.rows == dimension || slot.columns == dimension))
            return static_cast<int>(slot.rows == dimension ? matrix.rows() : matrix.cols());
    }
    return 0;
}

void setLength(AttendInput& input, Dimension dimension, int length) {
    for (const MatrixSlot& slot : matrixSlots()) {
        PreciseMatrix& matrix = input.*slot.matrix;
        if (matrix.size() > 0)
            matrix.conservativeResizeLike(
                PreciseMatrix::Zero(slot.rows == dimension ? length : matrix.rows(),
                                    slot.columns == dimension ? length : matrix.cols()));
    }
    if (dimension == Queries && !input.tokens.empty()) {
        while (std::ssize(input.tokens) < length)
            input.tokens.push_back(std::to_string(input.tokens.size()));
        input.tokens.resize(length);
    }
    if (lengthOf(input, KeyWidth) % input.heads != 0 || lengthOf(input, ValueWidth) % input.heads != 0)
        input.heads = 1;
}

void setProjecting(AttendInput& input, bool projecting) {
    if (projecting == input.projects())
        return;
    if (projecting) {
        // With one-hot rows for X, the projections are Q, K and V themselves.
        const int count = std::max(lengthOf(input, Queries), lengthOf(input, Keys));
        setLength(input, Queries, count);
        setLength(input, Keys, count);
        input.X = PreciseMatrix::Identity(count, count);
    }
    const PreciseMatrix X = projecting ? input.X : std::exchange(input.X, {});
    for (const auto& [plain, projection] :
         {std::pair(&input.Q, &input.Wq), {&input.K, &input.Wk}, {&input.V, &input.Wv}}) {
        if (!projecting)
            *projection = X.lazyProduct(*projection).eval();
        plain->swap(*projection);
    }
}

void paste(AttendInput& input, const MatrixSlot& slot, int row, int column, const PreciseMatrix& block) {
    if (!block.allFinite())
        throw Error("Every cell of %1 needs a number.", slot.name);
    PreciseMatrix& matrix = input.*slot.matrix;
    const bool replaces = row == 0 && column == 0 && block.rows() > 1 && block.cols() > 1;
    const Eigen::Index rows = std::max(row + block.rows(), replaces ? 0 : matrix.rows());
    const Eigen::Index columns = std::max(column + block.cols(), replaces ? 0 : matrix.cols());
    const auto lengthAfter = [&](Dimension dimension, Eigen::Index now) {
        return dimension == slot.rows ? rows : dimension == slot.columns ? columns : now;
    };
    for (const MatrixSlot& other : matrixSlots())
        if (const PreciseMatrix& grown = input.*other.matrix; grown.size() > 0)
            checkAttendSize(other.name, lengthAfter(other.rows, grown.rows()),
                            lengthAfter(other.columns, grown.cols()));
    setLength(input, slot.rows, static_cast<int>(rows));
    setLength(input, slot.columns, static_cast<int>(columns));
    matrix.block(row, column, block.rows(), block.cols()) = block;
}

} // namespace attnlab::sandbox
