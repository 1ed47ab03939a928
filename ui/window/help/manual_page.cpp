#include "ui/window/help/manual_page.h"

#include "ui/words/i18n.h"

#include <QApplication>
#include <QDesktopServices>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>
#include <QToolTip>

namespace attnlab {
namespace {

constexpr int widestManualPicture = 720;

QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\p{L}\p{N} _-])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// Qt drops the text after a tag that is never closed, and takes no widths in percent.
QString withPicturesInMarkdown(QString text) {
    static const QRegularExpression picture(R"re(<img src="([^"]*)"[^>]*>)re");
    return text.replace(picture, "\n![picture](\\1)\n");
}

} // namespace

ManualPage::ManualPage() {
    setOpenLinks(false);
    document()->setDocumentMargin(20);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualPage::follow);
}

void ManualPage::follow(const QUrl& link) {
    const QUrl target = source().resolved(link);
    if (!target.isLocalFile())
        QDesktopServices::openUrl(target);
    else if (target.path().endsWith(".md") && QFileInfo::exists(target.toLocalFile()))
        setSource(target);
    else
        QToolTip::showText(QCursor::pos(),
                           i18n("That is not a page of the manual, but part of the source code."), this);
}

void ManualPage::doSetSource(const QUrl& url, QTextDocument::ResourceType) {
    QTextBrowser::doSetSource(url, QTextDocument::MarkdownResource);
    restyle();
    if (url.hasFragment())
        scrollToAnchor(url.fragment());
}

QVariant ManualPage::loadResource(int type, const QUrl& name) {
    const QVariant content = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource)
        return withPicturesInMarkdown(QString::fromUtf8(content.toByteArray()));
    const QImage picture = QImage::fromData(content.toByteArray());
    const int width = qRound(std::min(picture.width(), widestManualPicture) * devicePixelRatioF());
    QImage fitted = picture.isNull() ? picture : picture.scaledToWidth(width, Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(devicePixelRatioF());
    return fitted;
}

/// Qt gives headings no anchors, tables no room, and links a blue that a dark theme hides.
void ManualPage::restyle() {
    QTextCursor edit(document());
    edit.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.anchorHref().isEmpty())
                continue;
            QTextCursor link(block);
            link.setPosition(block.position() + range.start);
            link.setPosition(link.position() + range.length, QTextCursor::KeepAnchor);
            QTextCharFormat colour;
            colour.setForeground(QApplication::palette().highlight());
            colour.setFontUnderline(true);
            link.mergeCharFormat(colour);
        }
        if (block.blockFormat().headingLevel() == 0)
            continue;
        QTextCursor heading(block);
        QTextBlockFormat room;
        room.setTopMargin(18);
        room.setBottomMargin(8);
        heading.mergeBlockFormat(room);
        heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOfHeading(block.text())});
        heading.mergeCharFormat(anchor);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(palette().mid());
            format.setCellPadding(5);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
    edit.endEditBlock();
}

} // namespace attnlab
