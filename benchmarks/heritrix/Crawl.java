import java.io.File;
import org.archive.crawler.framework.CrawlController;
import org.archive.crawler.reporting.AlertThreadGroup;
import org.archive.spring.PathSharingContext;

/** Runs one Heritrix job to its end, with no web console. */
public class Crawl {
    public static void main(String[] arguments) throws Exception {
        String job = "file:" + new File(arguments[0]).getAbsolutePath();
        Thread thread = new Thread(new AlertThreadGroup("job"), () -> run(job));
        thread.start();
        thread.join();
        System.exit(1);
    }

    static void run(String job) {
        PathSharingContext context = new PathSharingContext(new String[] {job}, false, null);
        context.refresh();
        context.start();
        CrawlController controller = context.getBean(CrawlController.class);
        controller.requestCrawlStart();
        while (!controller.isFinished()) {
            java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
        }
        System.exit(0);
    }
}
