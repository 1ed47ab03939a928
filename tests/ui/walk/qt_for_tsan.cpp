// A distribution's Qt is not built with the thread sanitizer, which therefore can't see its locks. These
// stand in front of the calls by which the program hands work to another thread, and tell it of the order
// that Qt guarantees there, and of no other. The symbols are those of Qt 6.4.

#include "tests/ui/walk/sanitizers.h"

#ifdef ATTNLAB_THREAD_SANITIZER

#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace attnlab::test {
namespace {

template <class Function>
Function* qtsOwn(Function&, const char* symbol) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

/// A task comes after its start(), and before whatever its pool does once it has ended.
class OrderedTask : public QRunnable {
public:
    OrderedTask(QThreadPool* pool, QRunnable* task) : pool_(pool), task_(task) {}
    ~OrderedTask() override {
        delete task_;
        __tsan_release(pool_);
    }
    Q_DISABLE_COPY_MOVE(OrderedTask)

    void run() override {
        __tsan_acquire(this);
        __tsan_acquire(pool_);
        task_->run();
    }

private:
    QThreadPool* pool_;
    QRunnable* task_;
};

using QueuedCall = QtPrivate::QSlotObjectBase;

/// A queued call comes after it was posted. Either thread may then be the one to destroy it.
class OrderedCall : public QueuedCall {
public:
    explicit OrderedCall(QueuedCall* call) : QueuedCall(perform), call_(call) {}

private:
    static void perform(int operation, QueuedCall* self, QObject* receiver, void** arguments, bool*) {
        __tsan_acquire(self);
        QueuedCall* call = static_cast<OrderedCall*>(self)->call_;
        if (operation == Call) {
            call->call(receiver, arguments);
            __tsan_release(self);
        } else if (operation == Destroy) {
            call->destroyIfLastRef();
            delete static_cast<OrderedCall*>(self);
        }
    }

    QueuedCall* call_;
};

} // namespace

#define ATTNLAB_START "_ZN11QThreadPool5startEP9QRunnablei"
#define ATTNLAB_WAIT "_ZN11QThreadPool11waitForDoneEi"
#define ATTNLAB_DESTROY "_ZN11QThreadPoolD1Ev"
#define ATTNLAB_INVOKE                                                                                       \
    "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"

void startTask(QThreadPool* pool, QRunnable* task, int priority) asm(ATTNLAB_START);
void startFunction(QThreadPool* pool, std::function<void()> work,
                   int priority) asm("_ZN11QThreadPool5startESt8functionIFvvEEi");
bool waitForPool(QThreadPool* pool, int milliseconds) asm(ATTNLAB_WAIT);
void destroyPool(QThreadPool* pool) asm(ATTNLAB_DESTROY);
bool invokeCall(QObject* receiver, QueuedCall* call, Qt::ConnectionType type,
                void* result) asm(ATTNLAB_INVOKE);

void startTask(QThreadPool* pool, QRunnable* task, int priority) {
    static const auto start = qtsOwn(startTask, ATTNLAB_START);
    if (task->autoDelete()) {
        task = new OrderedTask(pool, task);
        __tsan_release(task);
    }
    start(pool, task, priority);
}

void startFunction(QThreadPool* pool, std::function<void()> work, int priority) {
    startTask(pool, QRunnable::create(std::move(work)), priority);
}

bool waitForPool(QThreadPool* pool, int milliseconds) {
    static const auto wait = qtsOwn(waitForPool, ATTNLAB_WAIT);
    const bool done = wait(pool, milliseconds);
    if (done)
        __tsan_acquire(pool);
    return done;
}

void destroyPool(QThreadPool* pool) {
    static const auto destroy = qtsOwn(destroyPool, ATTNLAB_DESTROY);
    waitForPool(pool, -1);
    destroy(pool);
}

bool invokeCall(QObject* receiver, QueuedCall* call, Qt::ConnectionType type, void* result) {
    static const auto invoke = qtsOwn(invokeCall, ATTNLAB_INVOKE);
    call = new OrderedCall(call);
    __tsan_release(call);
    return invoke(receiver, call, type, result);
}

} // namespace attnlab::test

#endif
