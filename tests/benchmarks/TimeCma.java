import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import weka.classifiers.credalClassifiers.credalNB.Cma;

/** Prints the seconds that Weka-IP's Cma takes to learn and classify, after parsing and a warm-up. */
public class TimeCma {
    public static void main(String[] args) throws Exception {
        ArrayList<int[]> rows = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of(args[0])))
            rows.add(Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray());
        int features = rows.get(0).length - 1, classes = Integer.parseInt(args[1]);
        var states = new ArrayList<>(Collections.nCopies(features, Integer.parseInt(args[2])));
        double best = Double.POSITIVE_INFINITY, total = 0;
        for (int round = 0; round < 2 || total < 2; round++) {
            long start = System.nanoTime();
            Cma cma = new Cma(1, classes);
            cma.train(rows, names(features), names(classes), states, 1);
            for (int[] row : rows) cma.classifyInstance(row);
            double seconds = (System.nanoTime() - start) / 1e9;
            best = Math.min(best, seconds);
            total += seconds;
        }
        System.out.println(best);
    }

    static ArrayList<String> names(int n) {
        return new ArrayList<>(Collections.nCopies(n, "name"));
    }
}
