#include "app/figure_flags.h"

#include "app/commands.h"
#include "ui/course/catalogue.h"
#include "ui/explore/ranking/controls.h"
#include "ui/explore/tokens/controls.h"
#include "ui/explore/tokens/selection.h"
#include "ui/export/command/essentials.h"
#include "ui/library/models.h"
#include "ui/scene/controls_json.h"
#include "ui/scene/head_lists.h"
#include "ui/scene/scene_format.h"
#include "ui/scene/token_lists.h"

#include <QJsonDocument>

namespace attnlab {
namespace {

namespace figureControls = explore::controls;

void layFieldsOver(Scene& scene, const std::string& text) {
    const QJsonDocument given = QJsonDocument::fromJson(QByteArray::fromStdString(text));
    const QStringList known{"pair", "model", "whatIf", "pin", "answerRevealed", "matrices"};
    if (!given.isObject())
        throw Error("--with takes a JSON object with any of these fields: %1.", known.join(", "));
    const Scene before = scene;
    if (scene.import())
        scene.source = ModelRun{};
    QJsonObject json = writeSceneFields(scene, {});
    for (const QString& key : given.object().keys()) {
        if (!known.contains(key))
            throw Error("--with takes a JSON object with any of these fields: %1.", known.join(", "));
        json[key] = given[key];
    }
    scene = readSceneFields(json, {});
    scene.picture = before.picture;
    if (before.import())
        scene.source = before.source;
}

void setNamedControl(Scene& scene, const QString& assignment) {
    using Type = Declaration::Type;
    const QString name = assignment.section('=', 0, 0);
    const QString text = assignment.section('=', 1);
    if (!assignment.contains('='))
        throw Error("--set takes NAME=VALUE, and “%1” has no “=”.", assignment);
    const Declaration* declaration = declarationOf(scene.chapter(), name);
    const bool isText =
        declaration &&
        QList{Type::Text, Type::ModelName, Type::Choice, Type::Keyword}.contains(declaration->type);
    const QJsonArray parsed = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
    const QJsonObject one =
        controlsFromJson(scene.chapter(), {{name, isText || parsed.size() != 1 ? text : parsed.first()}});
    for (const QString& key : one.keys())
        scene.controls[key] = one[key];
}

void setWeightRange(Scene& scene, const QString& text) {
    const auto& range = figureControls::weightRange;
    const double limit = text.toDouble();
    if (text != "largest" && !(limit >= range.range.low && limit <= range.range.high))
        throw Error("--range takes “largest” or a number from 0.000001 to 1000000, not “%1”.", text);
    (text == "largest" ? range.set(text) : range.set(limit))(scene);
}

void setCounterpart(Scene& scene, const Arguments& arguments) {
    const FigureArguments& figure = arguments.figure;
    if (!figure.otherHead.empty()) {
        const std::vector<Head> heads = headsFromText(asText(figure.otherHead), Kind::Encoder);
        if (heads.size() != 1 || asText(figure.otherHead).contains(':'))
            throw Error("--other-head takes one head, as in 5.1.");
        figureControls::counterpart.set("head")(scene);
        figureControls::otherLayer.set(heads[0].layer)(scene);
        figureControls::otherHead.set(heads[0].head)(scene);
    }
    if (!figure.otherText.empty()) {
        figureControls::counterpart.set("sentence")(scene);
        figureControls::otherText.set(asText(figure.otherText))(scene);
    }
    if (!figure.otherModel.empty()) {
        downloadIfMissing(figure.otherModel, arguments.chat);
        figureControls::counterpart.set("model")(scene);
        figureControls::otherModel.set(asText(figure.otherModel))(scene);
    }
}

/// A head that names no kind is of the kind that is shown.
void muteHeads(Scene& scene, const QString& list) {
    const ModelPtr model = openModel(scene.model);
    const ModelInfo& info = model->info();
    const bool recurrent = info.architecture != Architecture::Transformer;
    const bool showsSelfAttention =
        scene.step == "explore/rollout" ||
        (scene.step == "explore/ranking" && figureControls::rankBy.in(scene) == "induction");
    const Kind usual = recurrent                                       ? Kind::Cross
                       : info.encoderLayers == 0                       ? Kind::Decoder
                       : info.decoderLayers == 0 || showsSelfAttention ? Kind::Encoder
                                                                       : Kind::Cross;
    const Kind kind = kindNamed(figureControls::kind.in(scene).value_or("").toStdString()).value_or(usual);
    const std::vector<Head> heads = headsFromText(list, kind);
    if (heads.empty())
        throw Error("The value of %1 is empty.", "--mute");
    scene.whatIf.mutedHeads.insert(heads.begin(), heads.end());
}

void hideTokens(Scene& scene, Kind stack, const std::vector<Token>& tokens,
                const std::pair<const char*, std::string>& hide,
                const std::pair<const char*, std::string>& crop) {
    const auto count = static_cast<int>(tokens.size());
    if (!hide.second.empty()) {
        QJsonArray hidden;
        for (const int index : tokensFromText(asText(hide.second), count, hide.first))
            hidden << index;
        figureControls::hiddenTokens.at(static_cast<int>(stack)).set(hidden)(scene);
    }
    if (!crop.second.empty()) {
        const auto [first, last] = tokenRangeFromText(asText(crop.second), count, crop.first);
        figureControls::tokenSpan.at(static_cast<int>(stack)).set({first, last})(scene);
    }
    const explore::Hiding hiding = explore::Hiding::in(scene, stack);
    if (!(hide.second + crop.second).empty() && hiding.hides(tokens, hiding.shown(tokens).front()))
        throw Error("These options hide every token, so nothing is left to show.");
}

void pinGivenCell(Scene& scene, const Trace& trace, Site site, const QString& text) {
    const auto [row, column] = pinnedCellFromText(text, static_cast<int>(trace.rowTokens(site).size()));
    if (const Eigen::Index count = trace.row(site, row).size(); column >= count)
        throw Error("--pin names the column %1, but the columns are 0 to %2.", column, count - 1);
    scene.pin = Pin{0, {site, row, column}};
}

/// Which tokens their numbers count is for the view to say, so it is drawn once without them.
void applyTokenFlags(Scene& scene, const FigureArguments& figure) {
    if ((figure.hide + figure.hideQueries + figure.crop + figure.cropQueries + figure.pin).empty())
        return;
    const Slide plain = buildSlide(scene);
    const std::optional<Site> site = countedSite(plain);
    if (!site)
        return;
    const Trace& trace = *plain.traces.front();
    hideTokens(scene, explore::stackOfKeys(site->kind),
               site->kind == Kind::Cross || hasKeyColumns(site->stage) ? trace.keys(site->kind)
                                                                       : trace.rowTokens(*site),
               {"--hide", figure.hide}, {"--crop", figure.crop});
    if (site->kind == Kind::Cross)
        hideTokens(scene, Kind::Decoder, trace.queries(Kind::Cross), {"--hide-queries", figure.hideQueries},
                   {"--crop-queries", figure.cropQueries});
    if (!figure.pin.empty())
        pinGivenCell(scene, trace, *site, asText(figure.pin));
}

} // namespace

void applyFigureFlags(Scene& scene, const Arguments& arguments) {
    const FigureArguments& figure = arguments.figure;
    if (!figure.with.empty())
        layFieldsOver(scene, figure.with);
    for (const std::string& assignment : figure.set)
        setNamedControl(scene, asText(assignment));
    if (!figure.heads.empty())
        figureControls::panels.set(asText(figure.heads))(scene);
    if (figure.columns)
        figureControls::panelColumns.set (*figure.columns)(scene);
    setCounterpart(scene, arguments);
    if (figure.hideSpecial) {
        figureControls::hideSpecial.set(true)(scene);
        figureControls::hideTemplate.clear()(scene);
    }
    if (figure.mergeWords)
        figureControls::mergeWords.set(true)(scene);
    if (!figure.scale.empty())
        figureControls::colourScale.set(asText(figure.scale))(scene);
    if (!figure.colours.empty())
        figureControls::colours.set(asText(figure.colours))(scene);
    if (!figure.range.empty())
        setWeightRange(scene, asText(figure.range));
    if (!figure.mute.empty())
        muteHeads(scene, asText(figure.mute));
    applyTokenFlags(scene, figure);
}

} // namespace attnlab
