#pragma once

#include "tests/ui/support/layout_check.h"

#include <QRegularExpression>

namespace attnlab::test {

inline void checkLayoutOfLesson(const QString& lesson) {
    const QStringList steps = courseStepIds().filter(QRegularExpression('^' + lesson + '/'));
    CHECK(steps.size() >= 3);
    for (const QString& step : steps)
        if (isUnderTest(step))
            checkLayoutOf(step);
}

inline Slide slideWith(const QString& step, const QJsonObject& controls = {}, bool revealed = true) {
    Scene scene = sceneAt(step);
    scene.controls = controls;
    scene.answerRevealed = revealed;
    return buildSlide(scene);
}

} // namespace attnlab::test
