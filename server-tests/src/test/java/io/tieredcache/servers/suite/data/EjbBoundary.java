package io.tieredcache.servers.suite.data;

import jakarta.annotation.Resource;
import jakarta.ejb.AsyncResult;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.LocalBean;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

@Stateless
@LocalBean
public class EjbBoundary implements Boundary {
    @Resource
    SessionContext context;

    @Override
    public void run(BooleanSupplier work) {
        if (!work.getAsBoolean()) {
            context.setRollbackOnly();
        }
    }

    /** The container begins this transaction outside any request. */
    @Asynchronous
    public Future<Boolean> runLater(BooleanSupplier work) {
        run(work);
        return new AsyncResult<>(true);
    }
}
