import java.io.FileReader;
import java.util.Arrays;
import weka.classifiers.bayes.NaiveBayes;
import weka.core.Instances;

/** Runs Weka's NaiveBayes on two ARFF files, and prints its posteriors. */
public class WekaNaiveBayes {
    public static void main(String[] args) throws Exception {
        Instances train = read(args[0]), test = read(args[1]);
        NaiveBayes model = new NaiveBayes();
        model.buildClassifier(train);
        for (int at = 0; at < test.numInstances(); at++)
            System.out.println(Arrays.toString(model.distributionForInstance(test.instance(at))));
    }

    static Instances read(String path) throws Exception {
        Instances data = new Instances(new FileReader(path));
        data.setClassIndex(data.numAttributes() - 1);
        return data;
    }
}
