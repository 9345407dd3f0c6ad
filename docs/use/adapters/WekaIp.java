import java.io.FileReader;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import weka.classifiers.credalClassifiers.credalNB.Bma;
import weka.classifiers.credalClassifiers.credalNB.Cma;
import weka.core.Instances;

/** Runs Weka-IP's Cma or Bma on two ARFF files. Weka itself only reads them. */
public class WekaIp {
    static final int MISSING = -9999, STRENGTH = 1;

    public static void main(String[] args) throws Exception {
        Instances train = new Instances(new FileReader(args[1]));
        ArrayList<int[]> rows = codes(train), test = codes(new Instances(new FileReader(args[2])));
        ArrayList<String> features = new ArrayList<>(), classes = new ArrayList<>();
        ArrayList<Integer> states = new ArrayList<>();
        int last = train.numAttributes() - 1;
        for (int i = 0; i < last; i++) {
            features.add(train.attribute(i).name());
            states.add(train.attribute(i).numValues());
        }
        for (int c = 0; c < train.attribute(last).numValues(); c++) classes.add("c" + c);

        if (args[0].equals("cma")) {
            Cma cma = new Cma(1, classes.size());
            cma.train(rows, features, classes, states, STRENGTH);
            for (int[] row : test) {
                for (int c : cma.classifyInstance(row)) System.out.print("c" + c + " ");
                System.out.println();
            }
        } else {  // Bma's constructor and methods are private to its package
            var make = Bma.class.getDeclaredConstructor(int.class, int.class);
            make.setAccessible(true);
            Bma bma = make.newInstance(1, classes.size());
            call(bma, "train", rows, features, classes, states, STRENGTH, 0);
            for (int[] row : test) row[last] = 0;  // it scores itself, so it needs some class
            call(bma, "classifyInstances", test);
            for (double[] p : bma.getEstimatedProbabilities()) System.out.println(Arrays.toString(p));
        }
    }

    static ArrayList<int[]> codes(Instances data) {
        ArrayList<int[]> rows = new ArrayList<>();
        for (int at = 0; at < data.numInstances(); at++) {
            double[] cells = data.instance(at).toDoubleArray();
            rows.add(Arrays.stream(cells).mapToInt(x -> Double.isNaN(x) ? MISSING : (int) x).toArray());
        }
        return rows;
    }

    static void call(Bma bma, String name, Object... arguments) throws Exception {
        for (Method method : Bma.class.getDeclaredMethods()) {
            method.setAccessible(true);
            if (method.getName().equals(name)) method.invoke(bma, arguments);
        }
    }
}
