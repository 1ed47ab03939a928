#include "ui/export/command/export_command.h"

#include "ui/course/catalogue.h"
#include "ui/course/sentence_use.h"
#include "ui/explore/ranking/controls.h"
#include "ui/export/command/control_flags.h"
#include "ui/export/command/essentials.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"
#include "ui/sandbox/view.h"
#include "ui/scene/head_lists.h"
#include "ui/scene/import.h"
#include "ui/scene/scene_format.h"

#include <QJsonDocument>

namespace attnlab {
namespace {

QString compactJson(const QJsonValue& value) {
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact))
        .mid(1)
        .chopped(1);
}

/// The file's path if that is known, and otherwise a name for the user to give it.
void addFile(ExportCommand& command, const QString& flag, const QString& path, const QString& name) {
    command.words << flagWith(flag, path.isEmpty() ? name : path);
    if (path.isEmpty())
        command.remarks << i18n("It needs the file “%1” in the folder where it runs.", name);
}

void addImport(ExportCommand& command, const Import& import) {
    addFile(command, "--from", import.path, import.name);
    if (!import.choice.tokens.empty())
        addFile(command, "--tokens", import.tokensPath, "tokens.txt");
    const ImportChoice& choice = import.choice;
    const auto yesOrNo = [](std::optional<bool> answer) {
        return std::string(!answer ? "" : *answer ? "yes" : "no");
    };
    for (const auto& [flag, value] : {std::pair("--encoding", import.reading.encoding),
                                      {"--header", yesOrNo(import.reading.header)},
                                      {"--index", yesOrNo(import.reading.index)},
                                      {"--long", yesOrNo(import.reading.longForm)},
                                      {"--array", choice.array},
                                      {"--axes", axesText(choice.axes)},
                                      {"--batch", choice.batch > 0 ? std::to_string(choice.batch) : ""},
                                      {"--kind", choice.kind ? std::string(nameOf(*choice.kind)) : ""}})
        if (!value.empty())
            command.words << flagWith(flag, asText(value));
}

/// Adds what is read, and leaves in `fields` the model and the pair only if the options don't give them.
void addInput(ExportCommand& command, const Slide& slide, QJsonObject& fields) {
    const Scene& scene = slide.scene;
    const bool exploring = scene.chapter() == explore::controls::chapter;
    const bool runsModel = !scene.import() && scene.chapter() != sandboxChapter().name;
    const ModelPtr model = runsModel ? openModel(scene.model) : nullptr;
    const std::optional<BundledModel> bundled = bundledModel(scene.model);
    const bool named = runsModel && (bundled || std::ranges::count(slide.traces, model, &Trace::model) > 0);
    const bool readsPicture = exploring && model && model->info().picture;
    if (scene.import())
        addImport(command, *scene.import());
    if (named)
        command.words << flagWith("--model", scene.model);
    if (readsPicture || (scene.import() && scene.step == "explore/picture"))
        addFile(command, "--image", scene.pictureFile.path, "picture.png");
    else if (runsModel && (exploring || !ignoresSentence(scene)))
        command.words << flagWith("--text", scene.text);
    if (named || !runsModel)
        fields.remove("model");
    if (!runsModel || (named && scene.pair == (bundled ? bundled->pair : defaultScene().pair)))
        fields.remove("pair");
}

void addMutedHeads(ExportCommand& command, const Slide& slide, QJsonObject& fields) {
    const std::set<Head>& muted = slide.scene.whatIf.mutedHeads;
    if (muted.empty() || !slide.head || slide.scene.import())
        return;
    const Kind kind = muted.begin()->kind;
    const bool oneKind = slide.traces.front()->layers(Kind::Cross) == 0;
    command.words << "--mute"
                  << headsText({muted.begin(), muted.end()}, oneKind ? std::optional(kind) : std::nullopt);
    QJsonObject rest = fields.take("whatIf").toObject();
    rest.remove("mutedHeads");
    if (!rest.isEmpty())
        fields["whatIf"] = rest;
}

void addScene(ExportCommand& command, const Slide& slide) {
    const Scene& scene = slide.scene;
    QJsonObject fields = writeSceneFields(scene, {});
    QJsonObject controls = fields.take("controls").toObject();
    for (const char* given : {"version", "step", "text", "import"})
        fields.remove(given);
    if (scene.chapter() == explore::controls::chapter)
        command.words << "--view" << scene.step.section('/', 1);
    else
        command.words << "--step" << scene.step;
    addInput(command, slide, fields);
    command.words << takeControlFlags(controls, slide);
    constexpr int longestWord = 4000; // A shell's line holds as few as 8,191 characters.
    if (const QString name = explore::controls::rankedTexts.name;
        compactJson(controls.value(name)).size() > longestWord)
        addFile(command, "--input", {}, controls.take(name).toObject().value("name").toString());
    addMutedHeads(command, slide, fields);
    if (const std::optional<Pin>& pin = scene.pin; pin && scene.chapter() == explore::controls::chapter &&
                                                   pin->source == 0 && pin->cell.site == countedSite(slide)) {
        command.words << "--pin" << asText(pin->cell.row) + ',' + asText(pin->cell.column);
        fields.remove("pin");
    }
    for (const QString& name : controls.keys()) {
        const QJsonValue value = controls.value(name);
        command.words << "--set" << name + '=' + (value.isString() ? value.toString() : compactJson(value));
    }
    if (!fields.isEmpty())
        command.words << "--with" << compactJson(fields);
}

void addFinish(QStringList& words, const PageSetup& setup, const PictureOptions& picture,
               const QString& format) {
    const bool isPicture = format != "html";
    const bool inPixels = picture.unit == PictureOptions::Unit::Pixels;
    if (isPicture && (!inPixels || picture.width != PictureOptions{}.width))
        words << "--width" << QString::number(picture.width) + (inPixels ? "px" : "mm");
    if (isPicture && picture.resolution() != PictureOptions{.unit = picture.unit}.resolution())
        words << "--dpi" << asText(picture.dpi);
    if (setup.theme == &darkTheme())
        words << "--theme"
              << "dark";
    for (const auto& [flag, on] : {std::pair("--no-title", !setup.title),
                                   {"--no-caption", !setup.caption},
                                   {"--no-inspector", isPicture && !setup.inspector},
                                   {"--no-notices", isPicture && !setup.notices},
                                   {"--no-footer", isPicture && !setup.footer},
                                   {"--transparent", isPicture && picture.transparent},
                                   {"--editable-text", format == "svg" && !picture.outlineText}})
        if (on)
            words << flag;
}

} // namespace

ExportCommand exportCommandFor(const Slide& slide, const PageSetup& setup, const PictureOptions& picture,
                               const QString& format) {
    namespace controls = explore::controls;
    const bool numbers = format == "csv" || format == "npy";
    Scene scene = slide.scene;
    // In a chat, --hide-special is the template's switch too.
    if (const std::optional<bool> hidden = controls::hideTemplate.in(scene);
        hidden && controls::chat.in(scene) == true) {
        controls::hideSpecial.set (*hidden)(scene);
        controls::hideTemplate.clear()(scene);
    }
    const Slide plain = buildSlide(scene, setup);
    const QString title = setup.title && !numbers && slide.title != plain.title ? slide.title : QString();
    const Slide essential =
        buildSlide(essentialScene(plain, setup, numbers, displayControls()), setup, {}, title);

    ExportCommand command{{"attnlab", "export"}};
    addScene(command, essential);
    if (!title.isEmpty())
        command.words << flagWith("--title", title);
    if (!numbers)
        addFinish(command.words, setup, picture, format);
    command.words << "--lang" << (language() == Language::Chinese ? "zh" : "en") << "-o"
                  << "figure." + format;
    if (appearanceOf(essential, numbers) != appearanceOf(slide, numbers))
        command.remarks << i18n("It leaves out your own words on this slide. “--lecture” exports those too.");
    return command;
}

} // namespace attnlab
