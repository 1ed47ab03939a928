#pragma once

#include <QImage>

#include <memory>
#include <string>

struct st_gif;

namespace attnlab {

/// Makes a looping GIF. A frame stores only the pixels that change, in a palette of their own, and nothing is
/// dithered, so flat colours stay flat.
class GifEncoder {
public:
    explicit GifEncoder(QSize size);

    /// A frame that is gone in a moment can do with fewer colours.
    enum class Finish { Fleeting, Fine };
    /// `image` is RGB32, of the encoder's size; its top left pixel tells the background.
    void add(const QImage& image, int milliseconds, Finish finish);
    std::string finish();

private:
    std::string bytes_;
    QImage shown_; ///< What a viewer has on screen after the frames so far.
    std::unique_ptr<st_gif, int (*)(st_gif*)> gif_;
};

} // namespace attnlab
