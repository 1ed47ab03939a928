// Saved lectures lean on each step's controls, sources and numbers. steps.jsonl records them as released.

#include "tests/ui/explore/explore_support.h"
#include "tests/ui/lectures/redrawn.h"
#include "tests/ui/lectures/samples.h"
#include "ui/explore/views.h"
#include "ui/library/languages.h"
#include "ui/library/scene_files.h"
#include "ui/sandbox/matrices.h"

#include <QJsonArray>

namespace attnlab::test {
namespace {

const QString releasedSteps = "tests/ui/lectures/fixtures/7ba1576/steps.jsonl";

QJsonObject controlRecords(const Slide& slide) {
    const char* const types[] = {"slider", "toggle", "choice", "field"};
    QJsonObject records;
    for (const QString& name : slide.resettable)
        records[name] = QJsonObject{{"type", "no widget"}};
    for (const Control& control : slide.controls) {
        if (control.type == Control::Type::Button)
            continue;
        QJsonObject record{{"type", types[static_cast<int>(control.type)]}, {"default", control.value}};
        if (control.type == Control::Type::Slider)
            record["range"] = QJsonArray{control.low, control.high, control.step};
        if (control.type == Control::Type::Choice)
            record["choices"] = QJsonArray::fromStringList(control.choices);
        records[control.name] = record;
    }
    return records;
}

/// The model, and then what tells its runs apart.
QJsonArray sourceRecord(const Trace& trace) {
    if (!trace.model())
        return {"hand-made", qRound(trace.matrix({Kind::Encoder, Stage::Value}).sum())};
    QString input = trace.intervention().empty() ? "" : "what-if: ";
    const std::vector<Token>& tokens = trace.queries(Kind::Encoder);
    for (std::size_t i = 0; i < std::min<std::size_t>(4, tokens.size()); ++i)
        input += asText(tokens[i].id) + ' ';
    return {asText(trace.model()->info().name), input + "of " + asText(tokens.size())};
}

/// Rows, columns, the norm, and two sums that weigh every cell differently.
QJsonArray numbersRecord(const Slide& slide) {
    if (!slide.numbers)
        return {};
    const Matrix& values = slide.numbers->values;
    double squares = 0, first = 0, second = 0;
    for (int row = 0; row < values.rows(); ++row) {
        for (int column = 0; column < values.cols(); ++column) {
            const double value = std::isfinite(values(row, column)) ? values(row, column) : -7;
            squares += value * value;
            first += value * std::cos(1 + 1.7 * row + 0.61 * column);
            second += value * std::sin(2 + 0.37 * row + 2.3 * column);
        }
    }
    const auto rounded = [](double number) { return std::round(number * 1e5) / 1e5; };
    return {slide.numbers->rows(), slide.numbers->columns(), rounded(std::sqrt(squares)), rounded(first),
            rounded(second)};
}

/// The step at rest, and then with each control moved: every choice, a toggle's other state, a slider's end.
QJsonArray stateRecords(const Slide& usual) {
    QJsonArray states;
    const auto record = [&](const Edit& edit, QJsonObject state) {
        Scene scene = usual.scene;
        edit(scene);
        const Slide slide = buildSlide(scene);
        QJsonObject saved = toJson(scene);
        for (const char* common : {"version", "step", "pair", "model", "text"})
            saved.remove(common);
        QJsonArray sources;
        for (const TracePtr& trace : slide.traces)
            sources.append(sourceRecord(*trace));
        state["saved"] = saved;
        state["sources"] = sources;
        state["numbers"] = numbersRecord(slide);
        states.append(state);
    };
    record([](Scene&) {}, {});
    if (!usual.answer.isEmpty())
        record([](Scene& scene) { scene.answerRevealed = true; }, {});
    for (const Control& control : usual.controls) {
        const auto move = [&](const QJsonValue& to) {
            record(control.set(to), {{"moved", QJsonArray{control.name, to}}});
        };
        if (control.type == Control::Type::Slider)
            move(control.value == control.low ? control.high : control.low);
        if (control.type == Control::Type::Toggle)
            move(!control.value.toBool());
        for (int i = 0; control.type == Control::Type::Choice && i < control.choices.size(); ++i)
            if (control.value != i)
                move(i);
    }
    return states;
}

std::string printed(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).toStdString();
}

void checkControls(const Slide& slide, const QJsonObject& released) {
    const QJsonObject now = controlRecords(slide);
    const bool mayAdd = mayChange(slide.scene.step, AddsControls);
    if (!mayAdd)
        CHECK(now.keys().join(", ") == released.keys().join(", "));
    for (const QString& name : released.keys()) {
        CAPTURE(name);
        const QJsonValue was = released[name], is = now[name];
        CHECK(is.isObject());
        if (!mayAdd || was["type"] != "no widget")
            CHECK(printed(is["type"]) == printed(was["type"]));
        if (was["type"] == "no widget")
            continue;
        if (mayAdd) {
            CHECK(is["range"][0].toDouble() <= was["range"][0].toDouble());
            CHECK(is["range"][1].toDouble() >= was["range"][1].toDouble());
            CHECK(is["choices"].toArray().size() >= was["choices"].toArray().size());
        } else {
            CHECK(printed(is["range"]) == printed(was["range"]));
            CHECK(printed(is["choices"]) == printed(was["choices"]));
        }
        if (!mayChange(slide.scene.step, OtherNumbers) && !(mayAdd && was["type"] == "choice"))
            CHECK(printed(is["default"]) == printed(was["default"]));
    }
}

void checkState(QJsonObject saved, const QJsonValue& state) {
    INFO(printed(state["saved"]));
    const QJsonObject more = state["saved"].toObject();
    for (const QString& key : more.keys())
        saved[key] = more[key];
    const Slide slide = buildSlide(sceneFromJson(saved));
    const bool sameNumbers = !mayChange(slide.scene.step, OtherNumbers);
    if (const QJsonValue moved = state["moved"]; moved.isArray()) {
        const QJsonValue control = controlRecords(slide).value(moved[0].toString());
        if (control["type"] == "slider")
            CHECK(control["default"].toDouble() == Approx(moved[1].toDouble()));
        else if (control["type"] != "choice" || !mayChange(slide.scene.step, AddsControls))
            CHECK(printed(control["default"]) == printed(moved[1]));
    }
    const QJsonArray sources = state["sources"].toArray();
    for (int source = 0; source < sources.size(); ++source) {
        CAPTURE(source);
        saved["pin"] = QJsonObject{{"source", source}, {"kind", "encoder"}, {"stage", "weights"}};
        const QJsonArray pinned = sourceRecord(*slide.traces.at(sceneFromJson(saved).pin->source));
        CHECK(printed(pinned[0]) == printed(sources[source][0]));
        if (sameNumbers || pinned[0] != "hand-made")
            CHECK(printed(pinned[1]) == printed(sources[source][1]));
    }
    if (!sameNumbers)
        return;
    const QJsonArray was = state["numbers"].toArray(), is = numbersRecord(slide);
    CHECK(is.size() == was.size());
    for (int i = 0; i < std::min(is.size(), was.size()); ++i)
        CHECK(is[i].toDouble() ==
              Approx(was[i].toDouble()).margin(i < 2 ? 0 : 1e-4 * (1 + was[2].toDouble())));
}

} // namespace

TEST_CASE("Every step and view keeps the controls, sources and numbers that were released", "[released]") {
    const QByteArrayList lines = bytesOfFile(releasedSteps).trimmed().split('\n');
    REQUIRE(lines.size() == 2 * 77);
    for (const QByteArray& line : lines) {
        const QJsonObject record = QJsonDocument::fromJson(line).object();
        const QJsonObject saved = record["scene"].toObject();
        if (!isUnderTest(saved["step"].toString()))
            continue;
        INFO(printed(saved));
        checkControls(buildSlide(sceneFromJson(saved)), record["controls"].toObject());
        for (const QJsonValue state : record["states"].toArray())
            checkState(saved, state);
    }
    for (const Redrawn& step : redrawnSteps()) {
        CHECK_NOTHROW(stepNamed(step.id));
        CHECK(step.reason != "");
    }
}

// For a new release. What an earlier one recorded is never written again.
TEST_CASE("Records every step and view in the file that ATTNLAB_TEST_FILE names", "[.][record-steps]") {
    QStringList ids = courseStepIds() << sandbox::stepId;
    for (const Step& view : viewsOfText())
        ids << exploreViews().idOf(view);
    QFile file(qEnvironmentVariable("ATTNLAB_TEST_FILE"));
    REQUIRE(file.open(QIODevice::WriteOnly | QIODevice::NewOnly));
    for (const QString& id : ids) {
        for (const char* pair : {"zh-en", "en-fr"}) {
            const Slide slide = buildSlide(sceneAt(id, exampleSentences(pair).first(), pair));
            const QJsonObject record{{"scene", toJson(slide.scene)},
                                     {"controls", controlRecords(slide)},
                                     {"states", stateRecords(slide)}};
            file.write(QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n');
        }
    }
}

} // namespace attnlab::test
