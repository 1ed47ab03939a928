#include "ui/export/decks/deck.h"

#include "ui/course/number_runs.h"
#include "ui/course/own_words.h"
#include "ui/export/decks/writers.h"
#include "ui/export/html/html_deck.h"
#include "ui/export/inputs.h"
#include "ui/library/save_file.h"
#include "ui/words/i18n.h"

#include <QDir>
#include <QThreadPool>

#include <future>

namespace attnlab {
namespace {

bool answersNext(const Lecture& lecture, int position) {
    if (position + 1 == lecture.size())
        return false;
    const std::optional<Scene> next = lecture.slides[position + 1].readableScene();
    return next && next->answerRevealed && next->step == lecture.slides[position].scene().step;
}

struct SlidePages {
    Slide slide;
    std::optional<Slide> answer;
};

SlidePages pagesAt(const Lecture& lecture, int position, const DeckOptions& options,
                   const SetupOfScene& setupOf) {
    SlidePlace slidePlace{atRest(lecture.slides[position].scene()), position};
    const PageSetup setup = setupOf ? setupOf(slidePlace.scene) : options.setup();
    SlidePages pages{buildSlideAt(slidePlace, lecture, setup, options.stop)};
    if (!pages.slide.answer.isEmpty() && !pages.slide.scene.answerRevealed &&
        !answersNext(lecture, position)) {
        slidePlace.scene.answerRevealed = true;
        pages.answer = buildSlideAt(slidePlace, lecture, setup, options.stop);
    }
    return pages;
}

} // namespace

void forEachPage(const Lecture& lecture, const DeckOptions& options,
                 const std::function<void(const Slide&, DeckPage)>& use, const SetupOfScene& setupOf) {
    // The next slide is built while this one is written.
    QThreadPool builder;
    builder.setMaxThreadCount(1);
    const auto begin = [&](int position) {
        const auto task = std::make_shared<std::packaged_task<SlidePages()>>(
            [&, position] { return pagesAt(lecture, position, options, setupOf); });
        std::future<SlidePages> pages = task->get_future();
        if (position < lecture.size())
            builder.start([task] { (*task)(); });
        return pages;
    };
    std::future<SlidePages> next = begin(0);
    if (options.title && wantsTitlePage(lecture))
        use(titlePage(lecture, options.setup()), {DeckPage::Role::Title});
    QStringList notices;
    QHash<QString, QList<int>> slidesWith;
    for (int position = 0; position < lecture.size(); ++position) {
        throwIfStopped(options.stop);
        try {
            const auto [slide, answer] = next.get();
            next = begin(position + 1);
            use(slide, {DeckPage::Role::Slide, position});
            if (answer)
                use(*answer, {DeckPage::Role::Answer, position});
            for (const Notice& notice : slide.notices) {
                if (!slidesWith.contains(notice.text))
                    notices << notice.text;
                slidesWith[notice.text] << position + 1;
            }
        } catch (const Error& failure) {
            throw Error("Slide %1: %2", position + 1, describe(failure));
        }
        if (options.progress)
            options.progress(position + 1, lecture.size());
    }
    throwIfStopped(options.stop);
    for (const QString& notice : options.tell ? notices : QStringList()) {
        const QList<int>& slides = slidesWith[notice];
        options.tell(slides.size() == 1 ? i18n("Slide %1: %2", slides.first(), notice)
                                        : i18n("Slides %1: %2", listOfRuns(slides), notice));
    }
}

void exportDeck(const Lecture& lecture, const QString& path, const DeckOptions& options) {
    const QFileInfo file(path);
    const QString format = file.suffix().toLower();
    if (lecture.slides.isEmpty())
        throw Error("The lecture has no slides yet.");
    if (file.isDir() || (format.isEmpty() && !path.isEmpty()))
        return writeImageDeck(lecture, path, options);
    if (format != "pdf" && format != "pptx" && format != "gif" && format != "html")
        throw Error("The name “%1” should end in .pdf, .pptx, .html or .gif, or be a folder for images.",
                    path);
    if (!file.dir().exists())
        throw Error("The folder %1 doesn’t exist.", QDir::toNativeSeparators(file.path()));
    requireNotAnInput(path, options.inputs);
    const auto write = format == "pdf"    ? pdfDeck
                       : format == "pptx" ? pptxDeck
                       : format == "html" ? htmlDeck
                                          : gifDeck;
    saveFile(path, write(lecture, options));
}

} // namespace attnlab
