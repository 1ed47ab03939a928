#pragma once

#include "tests/ui/support/scenes.h"

#include <QRegularExpression>

namespace attnlab::test {

inline void checkLayoutOfLesson(const QString& lesson) {
    const QStringList steps = courseStepIds().filter(QRegularExpression('^' + lesson + '/'));
    CHECK(steps.size() >= 6);
    for (const QString& step : steps)
        checkLayoutOf(step);
}

inline Slide slideWith(const QString& step, const QJsonObject& controls = {}, bool revealed = true) {
    Scene scene = sceneAt(step);
    scene.controls = controls;
    scene.answerRevealed = revealed;
    return buildSlide(scene);
}

} // namespace attnlab::test
