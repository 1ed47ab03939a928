#pragma once

#include "ui/page/page.h"

namespace attnlab::travel {

/// A page that can't be laid out again, taken apart into the bands above and below its picture, so that those
/// can still be changed or left out. With no change, it comes out as it went in.
class SavedPage {
public:
    explicit SavedPage(const Figure& page);

    void setTitle(const QString& title);
    void setCaption(const QString& caption);
    void addFootnote(const QString& note);
    Figure finish(const PageSetup& setup) &&;

private:
    using Marks = std::vector<Mark>;

    /// Moves all that is under the caption, and the page's lower edge with it.
    void moveFoot(double down);
    double footTop() const;

    Figure figure_; ///< The picture alone, until it is finished.
    QRectF picture_;
    Marks title_;
    Marks heading_; ///< What stands over and beside the title.
    Marks caption_;
    Marks notices_;
    Marks footer_;
};

} // namespace attnlab::travel
