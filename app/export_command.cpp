#include "app/commands.h"

#include "app/deck_command.h"
#include "app/flag_rules.h"
#include "app/import_arguments.h"
#include "ui/course/catalogue.h"
#include "ui/course/without_checkpoint.h"
#include "ui/explore/controls.h"
#include "ui/explore/views.h"
#include "ui/export/export_slide.h"
#include "ui/export/inputs.h"
#include "ui/lessons/common/controls.h"
#include "ui/library/languages.h"
#include "ui/library/models.h"
#include "ui/library/scene_files.h"
#include "ui/scene/picture_file.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

Scene viewScene(const Arguments& arguments) {
    Scene scene = defaultScene();
    QStringList names;
    for (const Step& view : exploreViews().steps)
        names << view.name;
    if (!names.contains(asText(arguments.view)))
        throw Error("There is no view “%1”. Choose one of: %2.", arguments.view, names.join(", "));
    if (!arguments.from.empty())
        importInto(scene, arguments);
    scene.step = "explore/" + asText(arguments.view);
    return scene;
}

Scene startingScene(const Arguments& arguments) {
    if (const QString path = asText(arguments.scene); !path.isEmpty())
        return readScene(path);
    if (!arguments.view.empty())
        return viewScene(arguments);
    Scene scene = defaultScene();
    scene.step = asText(arguments.step);
    return scene;
}

Scene withOptions(Scene scene, const Arguments& arguments) {
    if (!arguments.model.empty())
        chooseModel(scene, asText(arguments.model));
    else if (const LanguagePack* pack = packSuitedTo(asText(arguments.text.value_or("")));
             pack && arguments.scene.empty())
        choosePair(scene, pack->pair);
    if (arguments.text)
        scene.setText(asText(*arguments.text));
    if (!arguments.image.empty())
        scene.picture = readPicture(asText(arguments.image));
    if (arguments.second)
        (scene.chapter() == exploreViews().name ? explore::controls::secondText
                                                : lessons::controls::secondText)
            .set(asText(*arguments.second))(scene);
    if (arguments.query)
        explore::controls::query.set (*arguments.query)(scene);
    if (!arguments.overlay.empty())
        explore::controls::overlay.set(asText(arguments.overlay))(scene);
    for (const auto& [name, value] : {std::pair("kind", arguments.kind),
                                      {"stage", arguments.stage},
                                      {"sentence.target", arguments.target.value_or("")}})
        if (!value.empty())
            scene.controls[name] = asText(value);
    for (const auto& [name, value] :
         {std::pair("layer", arguments.layer), {"head", arguments.head}, {"generate", arguments.generate}})
        if (value)
            scene.controls[name] = *value;
    applyWordsOptions(arguments.words, scene);
    if (arguments.chat)
        scene.controls["chat"] = true;
    applyQuestionOptions(scene, arguments);
    return scene;
}

/// A lesson would silently show a bundled model in place of one that it can't show.
void requireShown(const Slide& slide, const QString& name) {
    if (name.isEmpty() || bundledModel(name))
        return;
    const ModelPtr model = openModel(name);
    if (std::ranges::none_of(slide.traces, [&](const TracePtr& trace) { return trace->model() == model; }))
        throw Error("The step %1 can’t show %2. %3", slide.scene.step, name,
                    whyNoCheckpoint(stepNamed(slide.scene.step)));
}

QStringList inputsOf(const Arguments& arguments, const Scene& scene) {
    QStringList files = filesOfModel(scene.model);
    if (const std::optional<QString> other = explore::controls::otherModel.in(scene))
        files += filesOfModel(*other);
    for (const std::string& path : {arguments.from, arguments.tokens, arguments.image, arguments.scene,
                                    arguments.lecture, arguments.input})
        if (!path.empty())
            files << asText(path);
    return files;
}

} // namespace

void exportFigure(const Arguments& arguments) {
    const Scene start = startingScene(arguments);
    checkFlags(arguments, start);
    checkFigureFlags(arguments, start);
    Scene scene = withOptions(start, arguments);
    checkInputFlags(arguments, scene);
    applyFigureFlags(scene, arguments);
    const QStringList inputs = inputsOf(arguments, scene);
    requireNotAnInput(asText(arguments.output), inputs);
    if (!arguments.lesson.empty() || !arguments.lecture.empty())
        return exportRequestedDeck(arguments, scene, inputs);

    PictureOptions options{.dpi = arguments.dpi,
                           .transparent = arguments.figure.transparent,
                           .outlineText = !arguments.figure.editableText};
    if (!arguments.width.empty())
        options.setWidth(asText(arguments.width));
    const Slide slide = buildSlide(scene,
                                   {.theme = arguments.theme == "dark" ? &darkTheme() : &lightTheme(),
                                    .size = layoutSizeFor(options),
                                    .title = !arguments.noTitle,
                                    .caption = !arguments.noCaption,
                                    .footer = !arguments.figure.noFooter,
                                    .notices = !arguments.figure.noNotices,
                                    .inspector = !arguments.figure.noInspector},
                                   {}, asText(arguments.title).simplified());
    requireShown(slide, asText(arguments.model));
    checkFlags(arguments, slide);
    checkQuestionOptions(arguments, slide);
    checkFigureFlags(arguments, slide);
    if (const QString format = outputFormat(arguments);
        format == "gif" || format == "pptx" || format == "html" || arguments.notes)
        return exportRequestedDeck(arguments, scene, inputs);
    for (const Notice& notice : slide.notices)
        tellUser(notice.text);
    exportSlide(slide, asText(arguments.output), options);
}

} // namespace attnlab
