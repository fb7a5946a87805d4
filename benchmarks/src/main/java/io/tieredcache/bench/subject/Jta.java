package io.tieredcache.bench.subject;

import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.jta.cdi.TransactionExtension;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import jakarta.transaction.TransactionManager;
import org.jboss.weld.environment.se.Weld;

/** Narayana's transactions, without its ports and its log. */
public final class Jta {
    static {
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementationClassName(UuidProcessId.class.getName());
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreType(VolatileStore.class.getName());
    }

    private Jta() {}

    static void install(Weld weld) {
        weld.addExtension(new TransactionExtension());
    }

    public static TransactionManager manager() {
        return jtaPropertyManager.getJTAEnvironmentBean().getTransactionManager();
    }
}
