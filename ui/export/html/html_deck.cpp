#include "ui/export/html/html_deck.h"

#include "ui/course/catalogue.h"
#include "ui/export/decks/writers.h"
#include "ui/export/html/markup.h"
#include "ui/export/html/slide_section.h"
#include "ui/export/html/svg_elements.h"
#include "ui/words/i18n.h"

#include <QCryptographicHash>

#include <algorithm>

namespace attnlab {
namespace html {
namespace {

/// What a lesson's page leaves for its picture and footer.
constexpr double pictureHeight = 570;
constexpr double phoneWidth = 560;

/// A lesson is to stay under 3 MB, and the whole course under 15.
qsizetype bytesForSlides(int slides) {
    return std::clamp(qsizetype{slides} * 120'000, qsizetype{2'800'000}, qsizetype{14'000'000});
}

/// The picture alone: the words around it are HTML, which reflows.
PageSetup setupOfPicture(const Scene& scene, bool narrow, const DeckOptions& options) {
    PageSetup setup = options.setup();
    setup.titleApart = true;
    setup.caption = setup.notices = false;
    if (narrow)
        setup.size.setWidth(phoneWidth);
    else if (courseStepIds().contains(scene.step))
        setup.size.setHeight(pictureHeight);
    return setup;
}

void tellWhatIsLeftOut(const SlideStates& states, int number, const DeckOptions& options) {
    if (!options.tell)
        return;
    for (const Dimension& dimension : states.dimensions.mid(states.offered))
        if (dimension.main)
            options.tell(i18n("Slide %1: %2", number,
                              i18n("To keep the file small, “%1” can’t be changed in it.", dimension.label)));
    if (states.lacksArithmetic)
        options.tell(i18n("Slide %1: %2", number,
                          i18n("To keep the file small, some settings have no arithmetic for their cells.")));
}

QString coloursOf(const Theme& theme) {
    QString css = QString("color-scheme:") + (theme.dark ? "dark" : "light");
    for (const auto& [name, colour] : {std::pair("background", theme.background),
                                       {"panel", theme.panel},
                                       {"text", theme.text},
                                       {"muted", theme.muted},
                                       {"rule", theme.rule},
                                       {"query", theme.query},
                                       {"key", theme.key},
                                       {"weight", theme.weight},
                                       {"changed", theme.changed}})
        css += QString(";--") + name + ':' + colour.name();
    return css;
}

QString pageOf(const QString& title, const QString& sections, const Theme& theme) {
    const QString script = "\"use strict\";\n" + resource("readout.js") + resource("figure.js") +
                           resource("slide.js") + resource("deck.js");
    const QByteArray digest = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256);
    return filled(resource("page.html"),
                  {{"language", language() == Language::Chinese ? "zh-Hans" : "en"},
                   {"colours", coloursOf(theme)},
                   {"title", escaped(title)},
                   {"style", resource("style.css")},
                   {"script", script},
                   {"scriptDigest", QString::fromLatin1(digest.toBase64())},
                   {"sections", sections},
                   {"slides", escaped(i18n("Slides"))},
                   {"back", escaped(i18n("Back"))},
                   {"next", escaped(i18n("Next"))},
                   {"smaller", escaped(i18n("Make the figure smaller"))},
                   {"larger", escaped(i18n("Make the figure larger"))},
                   {"close", escaped(i18n("Close"))},
                   {"keys", escaped(i18n("Press Enter, then the arrow keys, to go through its numbers."))},
                   {"noArithmetic", escaped(i18n("This file has no room for the arithmetic here."))}});
}

} // namespace
} // namespace html

std::string htmlDeck(const Lecture& lecture, const DeckOptions& options) {
    QString title = lecture.title.simplified();
    QString sections;
    qsizetype bytesLeft = html::bytesForSlides(lecture.size());
    forEachPage(lecture, options, [&](const Slide& whole, DeckPage page) {
        if (page.role != DeckPage::Role::Slide)
            return;
        const html::StateMaker make = [&](const Scene& scene, bool narrow) {
            throwIfStopped(options.stop);
            return buildSlideAt({scene, page.position}, lecture, html::setupOfPicture(scene, narrow, options),
                                options.stop);
        };
        const Slide slide = make(whole.scene, false);
        const QString elements = html::svgElements(slide.figure).join(QString());
        // Most slides need far less than an even share, so one may take more.
        const int slidesLeft = lecture.size() - page.position;
        const qsizetype share = bytesLeft * 9 / (slidesLeft + 8);
        const html::SlideStates states = html::statesOf(slide, make, share - elements.size());
        const QString section = html::sectionOf(slide, elements, states, page.position + 1, options);
        html::tellWhatIsLeftOut(states, page.position + 1, options);
        // Pictures and very large maps may exceed any share, which mustn't cost later slides their controls.
        bytesLeft -= std::min(share, section.toUtf8().size());
        sections += section;
        if (title.isEmpty())
            title = slide.title;
    });
    return html::pageOf(title, sections, *options.theme).toStdString();
}

void exportAsPage(const Slide& slide, const QString& path, const PageSetup& setup) {
    Lecture lecture{.slides = {LectureSlide(slide.scene)}};
    // What the step says by itself follows the controls; only the lecturer's words are fixed.
    const Slide plain = buildSlideAt({slide.scene, 0}, lecture, setup);
    if (slide.title != plain.title)
        lecture.slides[0].setTitle(slide.title);
    lecture.slides[0].setNotes(slide.notes.left(slide.notes.size() - plain.notes.size()).trimmed());
    exportDeck(lecture, path, {.theme = setup.theme, .title = setup.title, .caption = setup.caption});
}

} // namespace attnlab
