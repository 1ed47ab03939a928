#include "ui/export/decks/gif_encoder.h"
#include "ui/export/decks/writers.h"
#include "ui/figures/paint.h"
#include "ui/figures/transition.h"
#include "ui/words/i18n.h"

#include <QPainter>

namespace attnlab {
namespace {

constexpr int defaultGifWidth = 960;
constexpr int maxGifWidth = 3840;
constexpr int frameMilliseconds = 60;
constexpr int stepHoldMilliseconds = 3200;
constexpr int walkHoldMilliseconds = 1000;

QSize gifSize(const DeckOptions& options) {
    const double width =
        options.picture ? options.picture->inches() * options.picture->resolution() : defaultGifWidth;
    if (!(width >= 64 && width <= maxGifWidth))
        throw Error("A GIF must be between 64 and %1 pixels wide.", maxGifWidth);
    return (slideSize * (width / slideSize.width())).toSize();
}

/// What Next shows of one of the lecture's slides, from entering it to leaving it.
std::vector<Figure> figuresAlong(const Lecture& lecture, int position, const DeckOptions& options) {
    std::vector<Figure> figures;
    std::optional<SlidePlace> slidePlace = SlidePlace{lecture.slides[position].scene(), position};
    while (slidePlace && slidePlace->position == position) {
        throwIfStopped(options.stop);
        Slide slide = buildSlideAt(*slidePlace, lecture, options.setup(), options.stop);
        slidePlace = nextPlace(slide, lecture, position, 1);
        figures.push_back(std::move(slide.figure));
    }
    return figures;
}

class Animation {
public:
    Animation(QSize size, StopRequested stop)
        : canvas_(size, QImage::Format_RGB32), encoder_(size), stop_(std::move(stop)) {}

    void show(const Figure& figure, int milliseconds) {
        glideTo(figure);
        addFrame(figure, milliseconds, GifEncoder::Finish::Fine);
        last_ = figure;
        if (!first_)
            first_ = figure;
    }

    /// Ends with the way back to the start, so that the loop has no jump.
    std::string finish() {
        glideTo(*first_);
        return encoder_.finish();
    }

private:
    void glideTo(const Figure& figure) {
        for (int time = frameMilliseconds; last_ && time < transitionMilliseconds; time += frameMilliseconds)
            addFrame(blend(*last_, figure, 1.0 * time / transitionMilliseconds), frameMilliseconds,
                     GifEncoder::Finish::Fleeting);
    }

    void addFrame(const Figure& figure, int milliseconds, GifEncoder::Finish finish) {
        throwIfStopped(stop_);
        canvas_.fill(figure.theme().background);
        QPainter painter(&canvas_);
        paint(painter, figure, canvas_.rect());
        painter.end();
        encoder_.add(canvas_, milliseconds, finish);
    }

    QImage canvas_;
    GifEncoder encoder_;
    StopRequested stop_;
    std::optional<Figure> first_;
    std::optional<Figure> last_;
};

} // namespace

std::string gifDeck(const Lecture& lecture, const DeckOptions& options) {
    Animation animation(gifSize(options), options.stop);
    forEachPage(lecture, options, [&](const Slide& slide, DeckPage page) {
        // A loop has no first page, and Next comes to the answers by itself.
        if (page.role != DeckPage::Role::Slide)
            return;
        const std::vector<Figure> figures = figuresAlong(lecture, page.position, options);
        for (const Figure& figure : figures) {
            const bool passing = slide.walkedSlider() && &figure != &figures.back();
            animation.show(figure, passing ? walkHoldMilliseconds : stepHoldMilliseconds);
        }
    });
    return animation.finish();
}

} // namespace attnlab
