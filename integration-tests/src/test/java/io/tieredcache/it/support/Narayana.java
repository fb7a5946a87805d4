package io.tieredcache.it.support;

import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.jta.cdi.TransactionExtension;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.transaction.spi.TransactionServices;

/** Real JTA for a Weld node: {@code @Transactional}, {@code UserTransaction} and transactional observers. */
public final class Narayana implements TransactionServices {
    static {
        // Its defaults listen on two ports and keep a log in the working directory.
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementationClassName(UuidProcessId.class.getName());
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreType(VolatileStore.class.getName());
    }

    private Narayana() {}

    public static void install(Weld weld) {
        weld.addExtension(new TransactionExtension()).addServices(new Narayana());
    }

    public static TransactionManager manager() {
        return jtaPropertyManager.getJTAEnvironmentBean().getTransactionManager();
    }

    public static TransactionSynchronizationRegistry registry() {
        return jtaPropertyManager.getJTAEnvironmentBean().getTransactionSynchronizationRegistry();
    }

    @Override
    public void registerSynchronization(Synchronization observer) {
        try {
            manager().getTransaction().registerSynchronization(observer);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public boolean isTransactionActive() {
        return registry().getTransactionStatus() == Status.STATUS_ACTIVE;
    }

    @Override
    public UserTransaction getUserTransaction() {
        return jtaPropertyManager.getJTAEnvironmentBean().getUserTransaction();
    }

    @Override
    public void cleanup() {}
}
