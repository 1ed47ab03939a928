#pragma once

#include <QWidget>

namespace attnlab {

/// A layout with no margins and no gaps.
template <class Layout>
Layout* tightLayout(QWidget* parent = nullptr) {
    auto* layout = new Layout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

/// For a widget whose heightForWidth() keeps its shape.
inline void keepProportions(QWidget& widget) {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    widget.setSizePolicy(policy);
}

} // namespace attnlab
