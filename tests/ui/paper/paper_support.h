#pragma once

#include "core/formats/arrays/write.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/program.h"

#include <QJsonArray>

namespace attnlab::test {

/// A view of two heads over these tokens. Within a head, no two weights are the same.
inline Scene importOver(const Scratch& folder, const QString& view, const QStringList& tokens,
                        const QJsonObject& controls = {}) {
    const auto count = static_cast<std::size_t>(tokens.size());
    NamedArray weights{.name = "attention", .shape = {1, 2, count, count}};
    for (std::size_t row = 0; row < 2 * count; ++row) {
        const Vector scores =
            Vector::LinSpaced(tokens.size(), 0, 1 + 0.7F * static_cast<float>(row)).array().exp();
        for (const float score : scores)
            weights.values.push_back(score / scores.sum());
    }
    std::vector<std::string> labels;
    for (const QString& token : tokens)
        labels.push_back(token.toStdString());
    const QString path = folder.write(
        "it's here.npz", QByteArray::fromStdString(toNpz({weights, textArray("tokens", labels)})));
    Scene scene = edited(viewAt(view), importAttention(path));
    scene.step = "explore/" + view;
    scene.controls = controls;
    return scene;
}

/// Where a text is drawn, in painting order.
inline QList<QRectF> placesOf(const Figure& figure, const QString& text) {
    QList<QRectF> places;
    for (const Mark& mark : figure.marks)
        if (const auto* label = std::get_if<TextMark>(&mark.shape); label && label->text == text)
            places << boundsOf(mark.shape);
    return places;
}

} // namespace attnlab::test
