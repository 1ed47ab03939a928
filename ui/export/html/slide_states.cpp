#include "ui/export/html/slide_states.h"

#include "ui/export/html/cell_texts.h"
#include "ui/export/html/description.h"
#include "ui/export/html/svg_elements.h"
#include "ui/inspector/sheet.h"
#include "ui/words/i18n.h"

#include <QJsonDocument>

#include <limits>

namespace attnlab::html {
namespace {

// These bound the time that an export takes.
constexpr qsizetype mostStates = 64;
constexpr qsizetype mostMainStates = 512;

using Stops = QList<int>;

QString keyOfStops(const Stops& stops) {
    QStringList numbers;
    for (const int stop : stops)
        numbers << asText(stop);
    return numbers.join(',');
}

std::optional<double> editableNumberOf(const Hotspot& hotspot) {
    bool isNumber = false;
    const double number = hotspot.text.toDouble(&isNumber);
    return hotspot.type && isNumber ? std::optional(number) : std::nullopt;
}

/// A slide's states so far. A copy is cheap, so a dimension that proves too large can be taken back.
class StateTable {
public:
    StateTable(const Slide& slide, const QList<Dimension>& dimensions, const StateMaker& make)
        : slide_(&slide), dimensions_(&dimensions), make_(make), cells_(make) {
        for (const Dimension& dimension : dimensions)
            prepared_ << dimension.prepared;
        opening_ = stateOf(slide.scene, prepared_, CellDetail::Arithmetic);
        if (!dimensions.isEmpty())
            states_[prepared_] = stateOrFailure(prepared_, CellDetail::Arithmetic);
    }

    qsizetype size() const { return states_.size(); }
    QJsonObject prepared() const { return finished(opening_, prepared_); }

    /// Adds every other stop of a dimension to each state there is. Gives up, with false, past `mostBytes`.
    bool multiply(int index, CellDetail detail, qsizetype mostBytes) {
        qsizetype weighedAt = mostBytes; // Fewer characters than that need no weighing.
        for (Stops stops : states_.keys()) {
            for (int stop = 0; stop < (*dimensions_)[index].stops.size(); ++stop) {
                if (stop == prepared_[index])
                    continue;
                stops[index] = stop;
                states_[stops] = stateOrFailure(stops, detail);
                if (pieces_.characters() / 3 * 2 < weighedAt)
                    continue;
                weighedAt = pieces_.characters();
                if (data().size() > mostBytes)
                    return false;
            }
        }
        return data().size() <= mostBytes;
    }

    QByteArray data() const {
        QJsonObject states{{"", prepared()}};
        for (const Stops& stops : states_.keys())
            states[keyOfStops(stops)] = finished(states_[stops], stops);
        const QByteArray text =
            pieces_.lines().join('\n').toUtf8() + '\n' + QJsonDocument(states).toJson(QJsonDocument::Compact);
        return qCompress(text).mid(4).toBase64(); // Qt puts the length before zlib's stream.
    }

private:
    /// An answer has a place of its own on the page, so the question stays in the caption.
    QJsonObject finished(QJsonObject state, Stops stops) const {
        if (!slide_->answer.isEmpty() && state["caption"] == state["answer"]) {
            stops.first() = 0;
            state["caption"] = states_[stops]["caption"].toString();
        }
        return state;
    }

    QJsonObject stateOrFailure(const Stops& stops, CellDetail detail) {
        Scene scene = slide_->scene;
        // All are set, or a control whose default follows another would leave the place of its widget.
        for (int index = 0; index < stops.size(); ++index)
            (*dimensions_)[index].set((*dimensions_)[index].stops[stops[index]])(scene);
        try {
            return stateOf(scene, stops, detail);
        } catch (const Error& failure) {
            return {{"title", slide_->title},       {"caption", ""},
                    {"notes", slide_->notes},       {"answer", slide_->answer},
                    {"notices", describe(failure)}, {"readouts", readoutsOf({}, stops)}};
        }
    }

    QJsonObject stateOf(const Scene& scene, const Stops& stops, CellDetail detail) {
        const Slide wide = make_(scene, false);
        QStringList notices;
        for (const Notice& notice : wide.notices)
            if (notice.drawn)
                notices << notice.text;
        return {{"title", wide.title},
                {"caption", wide.caption},
                {"notes", wide.notes},
                {"answer", wide.answer},
                {"notices", notices.join(' ')},
                {"readouts", readoutsOf(wide.controls, stops)},
                {"description", pieces_.add(QJsonObject{{"text", descriptionOf(wide)}})},
                {"wide", drawingOf(wide, detail)},
                {"narrow", drawingOf(make_(scene, true), detail)}};
    }

    QJsonArray readoutsOf(const QList<Control>& controls, const Stops& stops) const {
        QJsonArray readouts;
        for (int index = 0; const Dimension& dimension : *dimensions_) {
            const auto control = std::ranges::find(controls, dimension.name, &Control::name);
            const double value = dimension.stops[stops[index++]].toDouble();
            readouts << (control != controls.end() ? control->readout : QString::number(value));
        }
        return readouts;
    }

    QJsonObject drawingOf(const Slide& slide, CellDetail detail) {
        QList<int> marks;
        for (const QString& element : svgElements(slide.figure))
            marks << pieces_.add(element);
        QList<int> spots;
        for (const Hotspot& hotspot : slide.figure.hotspots)
            if (const QJsonObject spot = spotOf(hotspot, slide.scene, detail); spot.size() > 1)
                spots << pieces_.add(spot);
        return {{"frame", rectJson(slide.figure.frame)},
                {"marks", runsOf(marks)},
                {"spots", runsOf(spots)},
                {"grids", runsOf(cells_.addGrids(slide, detail, pieces_))}};
    }

    /// A tip that goes with an action is left out, since it tells of what the window can do.
    QJsonObject spotOf(const Hotspot& hotspot, const Scene& scene, CellDetail detail) const {
        QJsonObject spot{{"area", rectJson(hotspot.area)}};
        if (const auto chosen = stopChosenBy(hotspot, scene, *dimensions_))
            spot["chooses"] = QJsonArray{chosen->first, chosen->second};
        else if (hotspot.working && detail == CellDetail::Arithmetic)
            spot["text"] = hotspot.working();
        else if (const std::optional<double> number = editableNumberOf(hotspot))
            spot["text"] = formatOperand(*number) + " = " + i18n("a number made by hand");
        else if (!hotspot.tip.isEmpty() && !hotspot.click && !hotspot.drag && !hotspot.wheel)
            spot["text"] = hotspot.tip;
        return spot;
    }

    const Slide* slide_;
    const QList<Dimension>* dimensions_;
    StateMaker make_;
    CellTexts cells_;
    Pieces pieces_;
    Stops prepared_;
    QJsonObject opening_; ///< A step may show more until its slider is first used.
    QMap<Stops, QJsonObject> states_;
};

} // namespace

SlideStates statesOf(const Slide& slide, const StateMaker& make, qsizetype mostBytes) {
    SlideStates result{dimensionsOf(slide, make)};
    StateTable table(slide, result.dimensions, make);
    const auto tryAdding = [&](int index, CellDetail detail, qsizetype limit) {
        StateTable larger = table;
        const bool fits = larger.multiply(index, detail, limit);
        if (fits)
            table = std::move(larger);
        return fits;
    };
    for (const Dimension& dimension : std::as_const(result.dimensions)) {
        const bool isAnswer = dimension.widget == Dimension::Widget::Answer;
        if (table.size() * dimension.stops.size() > (dimension.main ? mostMainStates : mostStates))
            break;
        if (result.lacksArithmetic ||
            !tryAdding(result.offered, CellDetail::Arithmetic,
                       isAnswer ? std::numeric_limits<qsizetype>::max() : mostBytes)) {
            if (!dimension.main || !tryAdding(result.offered, CellDetail::Value, mostBytes))
                break;
            result.lacksArithmetic = true;
        }
        ++result.offered;
    }
    result.data = table.data();
    result.prepared = table.prepared();
    return result;
}

} // namespace attnlab::html
