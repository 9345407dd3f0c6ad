import java.io.BufferedReader;
import java.io.FileReader;
import weka.core.Instances;
import weka.filters.supervised.attribute.Discretize;

/** Prints the seconds that Weka takes to choose its cuts, after parsing and a warm-up. */
public class TimeDiscretize {
    /** Weka's own search for the cuts, without the pass that rewrites the rows. */
    static class Cuts extends Discretize {
        double seconds(Instances data) throws Exception {
            setInputFormat(data);
            for (int row = 0; row < data.numInstances(); row++) input(data.instance(row));
            long start = System.nanoTime();
            calculateCutPoints();
            return (System.nanoTime() - start) / 1e9;
        }
    }

    public static void main(String[] args) throws Exception {
        Instances data = new Instances(new BufferedReader(new FileReader(args[0])));
        data.setClassIndex(data.numAttributes() - 1);
        double best = Double.POSITIVE_INFINITY, total = 0;
        for (int round = 0; round < 2 || total < 1; round++) {
            double seconds = new Cuts().seconds(data);
            best = Math.min(best, seconds);
            total += seconds;
        }
        System.out.println(best);
    }
}
