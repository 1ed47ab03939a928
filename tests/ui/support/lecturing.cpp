#include "tests/ui/support/lecturing.h"

#include "ui/course/lecture_file.h"
#include "ui/window/present/presentation.h"

#include <QAbstractButton>
#include <QApplication>
#include <QListWidget>
#include <QMessageBox>

namespace attnlab::test {

Lecturing::Lecturing(const QList<Scene>& slides) : Window(sceneAt("attention/states")) {
    Lecture lecture;
    for (const Scene& slide : slides)
        lecture.slides << LectureSlide(slide);
    writeLecture(lecture, path);
    window.lectureDocument().open(path);
    settle();
}

void Lecturing::clickSlide(int row) const {
    auto* list = find<QListWidget>("slides");
    list->scrollToItem(list->item(row));
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(row)).center());
    settle();
}

Scene Lecturing::onFile(int row) const {
    return readLecture(path).slides.at(row).scene();
}

void pressInHall(const Window& ui, Qt::Key key, Qt::KeyboardModifiers modifiers) {
    REQUIRE(ui.window.presentation() != nullptr);
    QWidget& audience = ui.window.presentation()->audience();
    REQUIRE(QTest::qWaitForWindowActive(&audience, 60'000));
    QTest::keyClick(audience.windowHandle(), key, modifiers);
    ui.settle();
}

Answering::Answering(const QString& button) {
    QObject::connect(&poll, &QTimer::timeout, &poll, [this, button] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (!box)
            return;
        question = box->text();
        for (QAbstractButton* offered : box->buttons())
            if (offered->text().remove('&').contains(button))
                return offered->click();
        box->reject();
    });
    poll.start(5);
}

} // namespace attnlab::test
